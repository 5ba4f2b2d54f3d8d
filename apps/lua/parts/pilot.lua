local board = require("board")
local rating = require("rating")
local reach = require("reach")
local rules = require("rules")
local settings = require("settings")
-- Presses the buttons for a piece. It keeps a target and no path: on each frame it takes the most direct buttons that
-- leave the target within reach, and when none does, or the field changes, it picks again.
local M = {}

local SHIFT_BUTTONS = { [-1] = rules.LEFT, [0] = 0, [1] = rules.RIGHT }
local TURN_BUTTONS = { [-1] = rules.B, [0] = 0, [1] = rules.A }
local SOFT_DROP_ABOVE_FRAMES = 3

local turn, target, run_frame

local function at_target(placement)
  return placement.orientation == target.orientation and placement.x == target.x and placement.y == target.y
end

local function falls_onto_target(orientation, x, y)
  while y < target.y and board.fits(turn.stack, orientation, x, y + 1) do y = y + 1 end
  return at_target({ orientation = orientation, x = x, y = y }) and board.fits(turn.stack, orientation, x, y)
end

-- The last tap of a tuck or a spin is useless above the overhang, so there it ranks behind waiting.
local function distance_to_target(orientation, x, y)
  local turns = (rules.TURN_OF[target.orientation] - rules.TURN_OF[orientation]) % 4
  local distance = math.abs(target.x - x) + (turns == 3 and 1 or turns)
  return distance == 0 and not falls_onto_target(orientation, x, y) and 2 or distance
end

-- What the pad can do to the piece in the coming frame, the most direct first.
local function possible_inputs(now)
  local function works(button, orientation, x)
    return button == 0 or (board.fits(turn.stack, orientation, x, now.y) and not rules.has(now.held, button))
  end
  local inputs, limit = {}, reach.may_tap(run_frame) and 1 or 0
  for shift = -limit, limit do
    for turns = -limit, limit do
      local x, orientation = now.x + shift, rules.turned(now.orientation, turns)
      if works(SHIFT_BUTTONS[shift], now.orientation, x) and works(TURN_BUTTONS[turns], orientation, x) then
        local buttons = SHIFT_BUTTONS[shift] + TURN_BUTTONS[turns]
        local cost = 3 * distance_to_target(orientation, x, now.y) + math.abs(shift) + math.abs(turns)
        inputs[#inputs + 1] = { orientation = orientation, x = x, y = now.y, buttons = buttons, cost = cost }
      end
    end
  end
  table.sort(inputs, function(a, b) return 256 * a.cost + a.buttons < 256 * b.cost + b.buttons end)
  return inputs
end

local function keeps_target_in_reach(now, input)
  if falls_onto_target(input.orientation, input.x, input.y) then return true end
  local later = { orientation = input.orientation, x = input.x, y = input.y, fall = now.fall + 1 }
  later.hang, later.run_frame = math.max(now.hang - 1, 0), reach.next_run_frame(run_frame, input.buttons ~= 0)
  if now.hang == 0 and later.fall >= rules.frames_a_row(turn.level) then
    if not board.fits(turn.stack, later.orientation, later.x, later.y + 1) then return false end
    later.y, later.fall = later.y + 1, 0
  end
  for _, move in ipairs(reach.moves(turn.stack, later, turn.level)) do
    if at_target(move) then return true end
  end
  return false
end

local function steer(now)
  if falls_onto_target(now.orientation, now.x, now.y) then
    local may_drop = reach.may_tap(run_frame) or rules.has(now.held, rules.DOWN)
    return may_drop and rules.frames_a_row(turn.level) > SOFT_DROP_ABOVE_FRAMES and rules.DOWN or 0
  end
  for _, input in ipairs(possible_inputs(now)) do
    if keeps_target_in_reach(now, input) then return input.buttons end
  end
end

local function is_same_turn(now)
  if not turn or turn.level ~= now.level or turn.piece ~= rules.PIECE_OF[now.orientation] then return false end
  for index = 1, 256 do
    if turn.field[index] ~= now.field[index] then return false end
  end
  return true
end

local function begin_turn(now)
  -- The game keeps a cell at (10 * row + column) mod 256.
  local stack = board.new(function(row, column) return now.field[(10 * row + column) % 256 + 1] < 0xEF end)
  turn = { stack = stack, field = now.field, piece = rules.PIECE_OF[now.orientation], level = now.level }
  turn.lines, turn.next = now.lines, settings.preview and rules.PIECE_OF[now.next][1] or nil
  target, run_frame = nil, reach.SPAWN_RUN_FRAME
end

-- The buttons for the coming frame, for a piece under control as game.read gives it.
function M.press(now)
  if not is_same_turn(now) then begin_turn(now) end
  local buttons = target and steer(now)
  if not buttons then
    now.run_frame = run_frame
    target = rating.choose(turn, now)
    buttons = target and steer(now) or 0
  end
  run_frame = reach.next_run_frame(run_frame, buttons ~= 0 and buttons ~= now.held)
  return buttons
end

function M.forget()
  turn, target = nil, nil
end

function M.target()
  return target
end

return M
