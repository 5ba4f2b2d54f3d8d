local host = require("host")
local link = require("link")
local settings = require("settings")
-- Each frame, sends the two pages of memory that hold the game and does what the reply says. While there is no
-- bridge, the pad is left to the keyboard.

local FRAMES_BETWEEN_TRIES = 60

local HEX = {}
for byte = 0, 255 do HEX[byte] = string.format("%02X", byte) end

local region = host.check_game()

local function ram_message()
  local parts = { string.format("ram %d ", settings.protocol) }
  for _, address in ipairs({ 0, 0x400 }) do
    for _, byte in ipairs(host.read_page(address)) do parts[#parts + 1] = HEX[byte] end
  end
  return table.concat(parts) .. (region == "pal" and " pal" or "")
end

-- A reply is "press XX" or "reset", the target's cells, and lines to show, split by semicolons.
local function obey(reply)
  local order, cells, text = reply:match("^([^;]*);([^;]*);(.*)$")
  local buttons = order == "reset" and "00" or (order or ""):match("^press (%x%x)$")
  if not buttons then
    local cause = reply:match("^error (.*)") or "a reply starts with '" .. reply:sub(1, 20) .. "'; expected an order"
    host.say("the bridge failed: " .. cause)
    return false
  end
  host.say("playing through the bridge")
  host.press(tonumber(buttons, 16), order == "reset")
  for row, column in cells:gmatch("(-?%d+):(%d)") do host.outline_cell(tonumber(row), tonumber(column)) end
  local lines = {}
  for line in text:gmatch("[^;]+") do lines[#lines + 1] = line end
  host.write_lines(lines)
  return true
end

host.run(function(next_frame)
  while true do
    local reply = link.connect() and link.ask(ram_message())
    while reply and obey(reply) do
      next_frame()
      reply = link.ask(ram_message())
    end
    if not reply then host.say(string.format("waiting for `longbar bridge --port %d`", link.port)) end
    for _ = 1, FRAMES_BETWEEN_TRIES do
      host.write_lines({ "no bridge" })
      next_frame()
    end
  end
end)
