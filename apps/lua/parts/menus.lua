local rules = require("rules")
local settings = require("settings")
-- Leads from any screen to an A-type game. The presses do not depend on where a cursor stands, and repeat until the
-- screen changes.
local M = {}

local LOADING_FRAMES, PAUSE_FRAMES = 16, 60

local function level_presses(level)
  local presses = {}
  local function add(first, second, times)
    for _ = 1, times do
      presses[#presses + 1] = first
      presses[#presses + 1] = second
    end
  end
  add(rules.UP, 0, 1)
  add(rules.LEFT, 0, 4)
  add(rules.DOWN, 0, math.floor(level % 10 / 5))
  add(rules.RIGHT, 0, level % 5)
  local plus_ten = level >= 10 and rules.A or 0 -- it counts only if it is down before Start
  add(plus_ten, plus_ten + rules.START, 1)
  presses[#presses + 1] = 0
  return presses
end

local PRESSES = {
  title = { rules.START, 0 },
  ending = { rules.START, 0 },
  paused = { rules.START, 0 },
  ["type menu"] = { rules.LEFT, 0, rules.START, 0 },
  ["level menu"] = level_presses(settings.level),
}

-- The buttons for a screen that has been up for `frames` frames.
function M.buttons(screen, frames, seed)
  local presses = PRESSES[screen]
  local wait = screen == "paused" and PAUSE_FRAMES or LOADING_FRAMES + (screen == "level menu" and seed % 1000 or 0)
  return presses and frames >= wait and presses[(frames - wait) % #presses + 1] or 0
end

return M
