local game = require("game")
local host = require("host")
local menus = require("menus")
local pilot = require("pilot")
local reach = require("reach")
local rules = require("rules")
local settings = require("settings")
local tally = require("tally")
-- Plays game after game. It believes only what it reads, so it may start anywhere, and anything may happen between
-- two frames.

-- A crash can leave a menu's number in memory, so a game counts as left only when that menu is seen to run.
local FRAMES_TO_BELIEVE_A_MENU = 8

local seed, frames_on_screen, resetting, planned = settings.seed, 0, false, nil

-- A reset also resets the game's generator, so the next game waits longer in the menu, or it would be the same game.
local function reset(ending)
  if tally.playing() then tally.finish(ending) else host.say("the game does not answer the pad; resetting it") end
  seed, resetting = seed + 1, true
  pilot.forget()
  return 0, true
end

local function play(now, in_step)
  if not tally.playing() then
    if now.state ~= game.CONTROL or now.lagging then return 0 end
    tally.begin(now)
  end
  if not in_step then planned = nil end
  tally.follow(now, in_step, planned)
  if now.state ~= game.CONTROL or not in_step then pilot.forget() end
  if now.state ~= game.CONTROL then
    planned = nil
    return 0
  end
  -- The clear that reaches the cap may be the one that crashes, so the next piece is awaited.
  if settings.max_lines > 0 and now.lines >= settings.max_lines then return reset("line cap") end
  local buttons = pilot.press(now)
  planned = planned or pilot.target()
  return buttons
end

-- The buttons for the coming frame, and whether to reset the console.
local function drive(before, now)
  local in_step = before.frame == (now.frame - 1) % 65536
  frames_on_screen = in_step and now.screen == before.screen and frames_on_screen + 1 or 0
  resetting = resetting and now.screen == "play"
  if game.has_hung(before, now) then return reset("crash") end
  if now.frame == before.frame or resetting then return 0 end
  if now.screen == "play" then return play(now, in_step) end

  if now.screen ~= "paused" or not in_step then pilot.forget() end
  if tally.playing() and now.screen == "ending" and now.state == game.GAME_OVER then
    tally.finish("top-out")
  elseif tally.playing() and not now.state and now.screen ~= "unknown" then
    if frames_on_screen >= FRAMES_TO_BELIEVE_A_MENU then tally.finish("stopped") end
  end
  return menus.buttons(now.screen, frames_on_screen, seed)
end

local function show_target(target)
  local shape = rules.SHAPES[target.orientation]
  for cell = 1, 7, 2 do host.outline_cell(target.y + shape[cell], target.x + shape[cell + 1]) end
end

rules.set_region(host.check_game() or settings.region)
reach.set_rhythm()
host.run(function(next_frame)
  local before = {}
  while true do
    local now = game.read()
    local buttons, resets = drive(before, now)
    host.press(buttons, resets == true)
    if now.screen == "play" and pilot.target() then show_target(pilot.target()) end
    tally.show()
    before = now
    next_frame()
  end
end)
