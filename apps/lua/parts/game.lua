local host = require("host")
local rules = require("rules")
-- Reads the game from its memory, and notices when it has stopped working.
local M = {}

M.CONTROL, M.LOCK, M.GAME_OVER = 1, 2, 10

local MENUS = { [0] = "title", "title", "type menu", "level menu", [5] = "title", [6] = "title" }

-- Two decimal digits a byte, low byte first.
local function digits(byte, address, count)
  local number = 0
  for at = address + count - 1, address, -1 do number = 100 * number + byte(at) - 6 * math.floor(byte(at) / 16) end
  return number
end

local function is_possible(now)
  local known_state = (now.state >= M.CONTROL and now.state <= 8) or now.state == M.GAME_OVER
  return known_state and now.x < 10 and now.y < 20 and now.next < 19 and (now.orientation < 19 or now.state > M.LOCK)
end

-- `stage` is how far the work of a frame has got: 1 while a game is dealt, 2 when done, 7 in a pause.
local function screen_in_game(now, stage, shows_play)
  if stage == 0 or stage > 8 then return "unknown" end
  if stage == 1 and not (shows_play and now.hang == rules.timing.first_piece_frames) then return "unknown" end
  if not shows_play then return stage == 7 and "paused" or "ending" end
  if now.state == 0 or now.state == M.GAME_OVER then return "ending" end
  return is_possible(now) and "play" or "unknown"
end

-- The `screen` and the `frame` counter; in a game, also the piece, the counters and the field.
function M.read()
  local page = host.read_page(0)
  local function byte(address) return page[address + 1] end
  local now = { screen = MENUS[byte(0xC0)] or "unknown", frame = byte(0xB1) + 256 * byte(0xB2) }
  if byte(0xC0) ~= 4 then return now end

  local is_gym = byte(0xBE) == 0 -- TetrisGYM has no second player, and keeps the first elsewhere
  local player = is_gym and 0x40 or 0x60
  now.x, now.y, now.orientation, now.next = byte(player), byte(player + 1), byte(player + 2), byte(0xBF)
  now.level, now.fall, now.state, now.held = byte(player + 4), byte(player + 5), byte(player + 8), byte(0xF7)
  now.hang = byte(player + 14) >= 128 and 256 - byte(player + 14) or 0
  now.lines = digits(byte, player + 16, 1) + 100 * byte(player + 17)
  now.score = digits(byte, player + 19, 3)
  if is_gym and now.score == 0 then now.score = digits(byte, 0x0C, 4) end -- where it is from version 5
  now.lagging = byte(0xA7) > 2
  now.screen = screen_in_game(now, byte(0xA7), byte(0xBD) == 3)
  if now.screen == "play" and now.state == M.CONTROL then now.field = host.read_page(0x400) end
  return now
end

-- A crash may halt the processor, or leave it running in the wrong place. The rocket cannot be skipped, so screens
-- get longer than a piece does.
local PLAY_PATIENCE, SCREEN_PATIENCE = 300, 3600
local frames_stuck, frames_halted = 0, 0

function M.has_hung(before, now)
  local in_play = now.screen == "play"
  local moved = now.screen ~= before.screen or (in_play and (now.state ~= before.state or now.y ~= before.y))
  frames_stuck = moved and 0 or frames_stuck + 1
  frames_halted = now.frame == before.frame and frames_halted + 1 or 0
  local patience = (in_play or now.screen == "unknown") and PLAY_PATIENCE or SCREEN_PATIENCE
  if frames_stuck < patience and frames_halted < PLAY_PATIENCE then return false end
  frames_stuck, frames_halted = 0, 0
  return true
end

return M
