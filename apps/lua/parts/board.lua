local rules = require("rules")
-- A stack is an array of cells, 1 for filled and 0 for empty, inside filled walls and a filled floor. It has the
-- rows -2 and -1, where the game keeps blocks that lock above the top. No block is higher than its row `top`.
local M = {}

local WIDTH = 12
M.WIDTH = WIDTH

local function index_of(row, column)
  return (row + 2) * WIDTH + column + 2
end
M.index_of = index_of

-- By orientation: the steps in the array from the pivot to each cell.
local STEPS = {}
for orientation, shape in pairs(rules.SHAPES) do
  STEPS[orientation] = {}
  for cell = 1, 4 do STEPS[orientation][cell] = shape[2 * cell - 1] * WIDTH + shape[2 * cell] end
end
M.STEPS = STEPS

function M.new(is_filled)
  local stack = { top = 20 }
  for row = -2, 21 do
    for column = -1, 10 do
      local outside = row > 19 or column < 0 or column > 9
      local block = not outside and is_filled(row, column)
      stack[index_of(row, column)] = (outside or block) and 1 or 0
      if block and row < stack.top then stack.top = row end
    end
  end
  return stack
end

function M.copy(stack)
  local copy = { top = stack.top }
  for index = 1, #stack do copy[index] = stack[index] end
  return copy
end

function M.fits(stack, orientation, x, y)
  local pivot, steps = index_of(y, x), STEPS[orientation]
  return stack[pivot] == 0 and stack[pivot + steps[1]] == 0 and stack[pivot + steps[2]] == 0
    and stack[pivot + steps[3]] == 0 and stack[pivot + steps[4]] == 0
end

-- Fills or empties the cells of a placement, which is an orientation with the x and y of its pivot.
function M.set(stack, placement, value)
  local pivot, steps = index_of(placement.y, placement.x), STEPS[placement.orientation]
  for cell = 1, 4 do stack[pivot + steps[cell]] = value end
  stack.top = math.min(stack.top, placement.y + rules.SHAPES[placement.orientation][1])
end

function M.is_full(stack, row)
  local first = (row + 2) * WIDTH + 2
  for index = first, first + 9 do
    if stack[index] == 0 then return false end
  end
  return true
end

-- Moves the rows from `highest` down by one, over `row`. The top row is left empty.
local function sink(stack, highest, row)
  for index = index_of(row, 9), index_of(highest + 1, 0), -1 do stack[index] = stack[index - WIDTH] end
  for column = 0, 9 do stack[index_of(highest, column)], stack[index_of(0, column)] = 0, 0 end
end

function M.remove_row(stack, row)
  sink(stack, 0, row)
  if stack.top >= 0 then stack.top = stack.top + 1 end
end

-- The stack after a piece locks, and the lines counted. The game tests four rows round the pivot, and mishandles a
-- full top row: the whole field sinks, and the row is counted twice.
function M.after_lock(stack, placement)
  local after, cleared, first = M.copy(stack), 0, math.max(placement.y - 2, 0)
  M.set(after, placement, 1)
  for row = first, math.min(first + 3, 19) do
    if M.is_full(after, row) then
      cleared = cleared + 1
      if row > 0 then M.remove_row(after, row) else sink(after, -2, 19) end
    end
  end
  return after, cleared
end

return M
