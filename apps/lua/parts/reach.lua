local board = require("board")
local rules = require("rules")
local settings = require("settings")
-- Where the buttons can take a piece before gravity locks it, tucks and spins included.
--
-- Gravity does not depend on the buttons, so on any frame all the places that the piece could be lie on one row.
-- These "poses" are one number for each orientation, with a bit for each column.
local M = {}

-- Lua 5.1 has no bit operators, so the bits that two sets of columns share are looked up, five at a time.
local LOW, HIGH, BESIDE = {}, {}, {}
do
  local shared = {}
  for a = 0, 31 do
    shared[a] = {}
    for b = 0, 31 do
      shared[a][b] = a * b == 0 and 0 or a % 2 * (b % 2) + 2 * shared[math.floor(a / 2)][math.floor(b / 2)]
    end
  end
  for half = 0, 31 do
    local low, high = {}, {}
    for b = 0, 1023 do low[b], high[b] = shared[half][b % 32], 32 * shared[half][math.floor(b / 32)] end
    for other = 0, 31 do LOW[32 * other + half], HIGH[32 * half + other] = low, high end
  end
end

local function both(a, b) return LOW[a][b] + HIGH[a][b] end
local function either(a, b) return a + b - LOW[a][b] - HIGH[a][b] end

for columns = 0, 1023 do BESIDE[columns] = either(columns * 2 % 1024, math.floor(columns / 2)) end

local BIT = { [0] = 1, 2, 4, 8, 16, 32, 64, 128, 256, 512 }

-- Tap k of a run comes on frame ceil(frames a second x k / rate), and a tap that is late starts a new run. Frame 0 is
-- a free hand.
local MAY_TAP, CYCLE

-- Call it once the region is set.
function M.set_rhythm()
  local second = rules.timing.second_frames
  local taps = math.min(settings.taps, math.floor(second / 2))
  MAY_TAP, CYCLE = {}, 1
  while CYCLE * taps % second ~= 0 do CYCLE = CYCLE + 1 end
  for tap = 0, taps - 1 do MAY_TAP[math.ceil(second * tap / taps)] = true end
end

function M.may_tap(run_frame)
  return MAY_TAP[run_frame] == true
end

function M.next_run_frame(run_frame, tapped)
  return MAY_TAP[run_frame] and not tapped and 0 or (run_frame + 1) % CYCLE
end

-- The last piece may have been tapped on its lock frame, 11 frames ago at the least. Only rates below 6 Hz notice.
M.SPAWN_RUN_FRAME = settings.taps < 6 and 11 or 0

local function fitting_columns(stack, orientation, y)
  local columns, pivot, steps = 0, board.index_of(y, 0), board.STEPS[orientation]
  local a, b, c, d = pivot + steps[1], pivot + steps[2], pivot + steps[3], pivot + steps[4]
  for x = 0, 9 do
    if stack[d + x] == 0 and stack[c + x] == 0 and stack[b + x] == 0 and stack[a + x] == 0 then
      columns = columns + BIT[x]
    end
  end
  return columns
end

local function fitting(stack, piece, y)
  local poses = {}
  for turn = 1, #piece do poses[turn] = fitting_columns(stack, piece[turn], y) end
  return poses
end

local function combined(operation, some, others)
  if not some then return others end
  local poses = {}
  for turn = 1, #some do poses[turn] = operation(some[turn], others[turn]) end
  return poses
end

local function same(some, others)
  if not some or not others then return some == others end
  return some[1] == others[1] and some[2] == others[2] and some[3] == others[3] and some[4] == others[4]
end

-- Where one tap leads: a shift, a rotation, or a shift and then a rotation.
local function tapped(poses, room)
  local count, shifted = #poses, {}
  for turn = 1, count do shifted[turn] = both(BESIDE[poses[turn]], room[turn]) end
  if count == 1 then return shifted end
  local before, after = combined(either, poses, shifted), {}
  for turn = 1, count do
    local rotated = either(before[turn % count + 1], before[(turn - 2) % count + 1])
    after[turn] = either(shifted[turn], both(rotated, room[turn]))
  end
  return after
end

-- `runs` holds poses by the frame of the run of taps. Returns them a frame later, and whether they changed.
local function after_frame(runs, room)
  local later = {}
  for run_frame, poses in pairs(runs) do
    if MAY_TAP[run_frame] then
      later[0] = combined(either, later[0], poses)
      poses = tapped(poses, room)
    end
    local next_frame = (run_frame + 1) % CYCLE
    later[next_frame] = combined(either, later[next_frame], poses)
  end
  for run_frame = 0, CYCLE - 1 do
    if not same(runs[run_frame], later[run_frame]) then return later, true end
  end
  return later, false
end

-- Adds the poses that lock on row y to `moves`. Says whether any can fall further.
local function lock_or_fall(runs, room, below, piece, y, moves)
  local all, still_falling = nil, false
  for run_frame, poses in pairs(runs) do
    all = combined(either, all, poses)
    runs[run_frame] = combined(both, poses, below)
  end
  for turn = 1, #piece do
    still_falling = still_falling or both(all[turn], below[turn]) > 0
    local locking = both(both(all[turn], room[turn]), 1023 - below[turn])
    for x = 0, locking > 0 and 9 or -1 do
      if both(locking, BIT[x]) > 0 then moves[#moves + 1] = { orientation = piece[turn], x = x, y = y } end
    end
  end
  return still_falling
end

-- Every placement that a falling piece can reach: by rows from the top, then by turns, then from the left.
-- `falling` is a placement with `fall` (frames since it fell), `hang` (frames before it may) and `run_frame`.
function M.moves(stack, falling, level)
  local piece, y, moves = rules.PIECE_OF[falling.orientation], falling.y, {}
  local start = {}
  for turn = 1, #piece do start[turn] = piece[turn] == falling.orientation and BIT[falling.x] or 0 end
  local runs, room = { [falling.run_frame] = start }, fitting(stack, piece, y)
  local frames = math.max(rules.frames_a_row(level) - falling.fall, falling.hang + 1)
  while true do
    for _ = 1, frames do
      local changed
      runs, changed = after_frame(runs, room)
      if not changed then break end
    end
    local in_open_air = y + 2 < stack.top
    if not in_open_air then
      local below = fitting(stack, piece, y + 1)
      if not lock_or_fall(runs, room, below, piece, y, moves) then return moves end
      room = below
    end
    y, frames = y + 1, rules.frames_a_row(level)
  end
end

return M
