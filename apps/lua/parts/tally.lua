local game = require("game")
local host = require("host")
local rules = require("rules")
local settings = require("settings")
-- The counters of the game in progress, and what is shown and said of them.
local M = {}

local MAXOUT = 999999
local current, last_ending
local games, best = 0, 0

function M.playing()
  return current ~= nil
end

function M.begin(now)
  games = games + 1
  current = { score = now.score, lines = now.lines, level = now.level, state = now.state, pieces = 0, misplaced = 0 }
end

-- `planned` is where the piece was first meant to go. The game stops counting points at 999,999; this goes on.
function M.follow(now, in_step, planned)
  if now.state == game.LOCK and current.state == game.CONTROL then
    current.pieces = current.pieces + 1
    if planned and (planned.orientation ~= now.orientation or planned.x ~= now.x or planned.y ~= now.y) then
      current.misplaced = current.misplaced + 1
    end
  end
  local uncapped = current.score + rules.points(now.lines - current.lines, now.level)
  current.score = now.score == MAXOUT and in_step and math.max(uncapped, MAXOUT) or now.score
  current.lines, current.level, current.state = now.lines, now.level, now.state
end

local function counted(count, noun)
  return string.format("%d %s%s", count, noun, count == 1 and "" or "s")
end

function M.finish(ending)
  host.say(string.format("game %d ended (%s): %s, level %d, %s, %s, %d misplaced", games, ending,
    counted(current.lines, "line"), current.level, counted(current.score, "point"), counted(current.pieces, "piece"),
    current.misplaced))
  best, last_ending = math.max(best, current.score), string.format("%s %d", ending, current.lines)
  current = nil
end

function M.show()
  local lines = { settings.name }
  for _, counter in ipairs(current and { "score", "lines", "level", "pieces" } or {}) do
    lines[#lines + 1] = string.format("%s %d", counter, current[counter])
  end
  if last_ending then
    lines[#lines + 1] = string.format("best %d", best)
    lines[#lines + 1] = last_ending
  end
  host.write_lines(lines)
end

return M
