-- The pieces, the pad, gravity and scoring. Row 0 is the top of the field and column 0 its left.
local M = {}

M.A, M.B, M.START, M.UP, M.DOWN, M.LEFT, M.RIGHT = 0x80, 0x40, 0x10, 0x08, 0x04, 0x02, 0x01

function M.has(buttons, button)
  return button ~= 0 and buttons % (2 * button) >= button
end

-- By the game's orientation numbers: four cells in reading order, each a row and a column from the pivot.
M.SHAPES = {
  [0] = { -1, 0, 0, -1, 0, 0, 0, 1 }, { -1, 0, 0, 0, 0, 1, 1, 0 }, -- T
  { 0, -1, 0, 0, 0, 1, 1, 0 }, { -1, 0, 0, -1, 0, 0, 1, 0 },
  { -1, 0, 0, 0, 1, -1, 1, 0 }, { -1, -1, 0, -1, 0, 0, 0, 1 }, -- J
  { -1, 0, -1, 1, 0, 0, 1, 0 }, { 0, -1, 0, 0, 0, 1, 1, 1 },
  { 0, -1, 0, 0, 1, 0, 1, 1 }, { -1, 1, 0, 0, 0, 1, 1, 0 }, -- Z
  { 0, -1, 0, 0, 1, -1, 1, 0 }, -- O
  { 0, 0, 0, 1, 1, -1, 1, 0 }, { -1, 0, 0, 0, 0, 1, 1, 1 }, -- S
  { -1, 0, 0, 0, 1, 0, 1, 1 }, { 0, -1, 0, 0, 0, 1, 1, -1 }, -- L
  { -1, -1, -1, 0, 0, 0, 1, 0 }, { -1, 1, 0, -1, 0, 0, 0, 1 },
  { -2, 0, -1, 0, 0, 0, 1, 0 }, { 0, -2, 0, -1, 0, 0, 0, 1 }, -- I
}

-- A piece is the list of its orientations, clockwise from the one that it spawns in.
local PIECES = { { 2, 3, 0, 1 }, { 7, 4, 5, 6 }, { 8, 9 }, { 10 }, { 11, 12 }, { 14, 15, 16, 13 }, { 18, 17 } }

-- By orientation: its piece, and its place in that list.
M.PIECE_OF, M.TURN_OF = {}, {}
for _, piece in ipairs(PIECES) do
  for turn, orientation in ipairs(piece) do M.PIECE_OF[orientation], M.TURN_OF[orientation] = piece, turn end
end

function M.turned(orientation, quarter_turns)
  local piece = M.PIECE_OF[orientation]
  return piece[(M.TURN_OF[orientation] - 1 + quarter_turns) % #piece + 1]
end

-- A level past its region's list takes one frame a row.
local TIMINGS = {
  ntsc = {
    second_frames = 60,
    first_piece_frames = 96,
    frames_a_row = { [0] = 48, 43, 38, 33, 28, 23, 18, 13, 8, 6, 5, 5, 5, 4, 4, 4, 3, 3, 3,
      2, 2, 2, 2, 2, 2, 2, 2, 2, 2 },
  },
  pal = {
    second_frames = 50,
    first_piece_frames = 76,
    frames_a_row = { [0] = 36, 32, 29, 25, 22, 18, 15, 11, 7, 5, 4, 4, 4, 3, 3, 3, 2, 2, 2 },
  },
}

function M.set_region(region)
  M.timing = TIMINGS[region] or error("Longbar: the region must be ntsc or pal", 0)
end

function M.frames_a_row(level)
  return M.timing.frames_a_row[level] or 1
end

-- Every tenth line, the game compares the level with the hundreds and tens read as one hexadecimal byte.
function M.level_after(level, lines, cleared)
  local tens = math.floor((lines + cleared) / 10)
  if tens == math.floor(lines / 10) then return level end
  local threshold = 16 * math.floor(tens / 10) + tens % 10
  return (level - threshold) % 256 >= 128 and (level + 1) % 256 or level
end

function M.points(cleared, level)
  return (({ 40, 100, 300, 1200 })[cleared] or 0) * (level + 1)
end

return M
