local board = require("board")
local reach = require("reach")
local rules = require("rules")
local settings = require("settings")
-- Picks a move by the weighted sum of its features.
local M = {}

local WIDTH = board.WIDTH
local DOOM = 2 ^ 32 -- what a move loses if the next piece then has none

local weights = setmetatable(settings.weights, { __index = function() return 0 end })

-- How many of the steps -2 to 2 occur between neighbouring columns.
local function diversity(heights)
  local seen, count = {}, 0
  for x = 1, 9 do
    local step = heights[x + 1] - heights[x]
    if step >= -2 and step <= 2 and not seen[step + 3] then seen[step + 3], count = true, count + 1 end
  end
  return count
end

-- The features of the stack, in one pass down each column. A well cell is an empty one between filled ones.
local function rate_stack(stack)
  local top = math.max(stack.top, 0)
  local first, floor = board.index_of(top, -1), board.index_of(19, -1)
  local row_edges, roofs, wells_a, wells_b, holes, hole_depth, holed_rows, total_height = 2 * top, 0, 0, 0, 0, 0, 0, 0
  local heights, has_hole, max_height = {}, {}, 0
  for x = 1, 10 do
    local blocks, covering, height, well_cells, shaft, above = 0, 0, 0, 0, 0, 0
    for index = first + x, floor + x, WIDTH do
      local cell = stack[index]
      if cell == 1 then
        if blocks == 0 then height = (floor + x - index) / WIDTH + 1 end
        blocks, well_cells, shaft = blocks + 1, 0, 0
      else
        local sides = stack[index - 1] + stack[index + 1]
        row_edges = row_edges + sides
        if sides == 2 then well_cells = well_cells + 1 end
        if well_cells > 0 then
          shaft = shaft + 1
          wells_a, wells_b = wells_a + well_cells, wells_b + shaft
        end
        if blocks > 0 then
          holes, roofs, covering = holes + 1, roofs + above, blocks
          if not has_hole[index - x] then has_hole[index - x], holed_rows = true, holed_rows + 1 end
        end
      end
      above = cell
    end
    heights[x], total_height, hole_depth = height, total_height + height, hole_depth + covering
    if height > max_height then max_height = height end
  end
  return weights.row_transitions * row_edges + weights.column_transitions * (10 + 2 * roofs)
    + weights.wells_a * wells_a + weights.wells_b * wells_b + weights.holes * holes
    + weights.hole_depth * hole_depth + weights.rows_with_holes * holed_rows
    + weights.max_height * max_height + weights.total_height * total_height
    + (weights.diversity ~= 0 and weights.diversity * diversity(heights) or 0)
end

-- The rating of the move itself, and that of the stack that it leaves.
local function rate_move(stack, move)
  local shape, top = rules.SHAPES[move.orientation], stack.top
  local after, lines, own_cells = stack, 0, 0
  board.set(stack, move, 1)
  for row = math.max(stack.top, 0), 19 do
    if board.is_full(stack, row) then
      if lines == 0 then after = board.copy(stack) end
      board.remove_row(after, row)
      lines = lines + 1
      for cell = 1, 7, 2 do own_cells = own_cells + (move.y + shape[cell] == row and 1 or 0) end
    end
  end
  local of_stack = rate_stack(after)
  board.set(stack, move, 0)
  stack.top = top
  local half_rows = 2 * (19 - move.y) - shape[1] - shape[7]
  return weights.landing_height * half_rows + (weights.lines + weights.eroded_cells * own_cells) * lines, of_stack
end

-- With a next piece, the stack that counts is the one after that piece's best move.
local function rate(turn, move)
  local of_move, of_stack = rate_move(turn.stack, move)
  if not turn.next then return of_move + of_stack end
  local after, cleared = board.after_lock(turn.stack, move)
  local spawn = { orientation = turn.next, x = 5, y = 0, fall = 0, hang = 0, run_frame = reach.SPAWN_RUN_FRAME }
  local best
  for _, reply in ipairs(reach.moves(after, spawn, rules.level_after(turn.level, turn.lines, cleared))) do
    local of_reply, of_result = rate_move(after, reply)
    if not best or of_reply + of_result > best then best = of_reply + of_result end
  end
  return of_move + (best or of_stack - DOOM)
end

-- The first of the best moves, or nil if there is none. A turn has a stack, a level, lines and perhaps a next piece.
function M.choose(turn, falling)
  local chosen, best
  for _, move in ipairs(reach.moves(turn.stack, falling, turn.level)) do
    local value = rate(turn, move)
    if not best or value > best then chosen, best = move, value end
  end
  return chosen
end

return M
