-- Lets `longbar bridge` play NES Tetris. Written by `longbar lua --bridge`; MIT licence.
-- Load the game in Mesen, BizHawk or FCEUX, then open this file as a Lua script there.
-- Start BizHawk after the bridge, with --socket_ip=127.0.0.1 --socket_port=17989. FCEUX needs LuaSocket.
-- In Mesen's script settings, allow access to I/O and OS functions and network access.

local settings = {
  port = 17989,
  protocol = 1,
}

local host = (function()
  -- The emulator, whichever it is: its memory, its pad and its screen.
  local M = {}

  local BIZHAWK_BUTTONS = { "P1 Right", "P1 Left", "P1 Down", "P1 Up", "P1 Start", "P1 Select", "P1 B", "P1 A" }
  local FCEUX_BUTTONS = { "right", "left", "down", "up", "start", "select", "B", "A" }
  local MESEN_BUTTONS = { "right", "left", "down", "up", "start", "select", "b", "a" }

  -- Every button is named: one that is left out would be left to the keyboard.
  local function pad_of(names, buttons)
    local pad = {}
    for _, name in ipairs(names) do
      pad[name] = buttons % 2 == 1
      buttons = math.floor(buttons / 2)
    end
    return pad
  end

  local bizhawk, fceux, mesen = {}, {}, {}

  function bizhawk.read_page(address)
    if address < 0x800 and mainmemory.read_bytes_as_array then return mainmemory.read_bytes_as_array(address, 256) end
    local page = {}
    for offset = 0, 255 do page[offset + 1] = memory.read_u8(address + offset, "System Bus") end
    return page
  end

  function bizhawk.press(buttons, reset)
    local pad = pad_of(BIZHAWK_BUTTONS, buttons)
    pad.Reset = reset
    joypad.set(pad)
  end

  -- BizHawk draws on what is left of the picture after cropping.
  local function cropped(x, y)
    return x - math.floor((256 - client.bufferwidth()) / 2), y - math.floor((240 - client.bufferheight()) / 2)
  end

  function bizhawk.outline(x, y)
    x, y = cropped(x, y)
    gui.drawBox(x, y, x + 6, y + 6, 0xFFFFFFFF, 0x40FFFFFF)
  end

  function bizhawk.write(x, y, text)
    x, y = cropped(x, y)
    gui.pixelText(x, y, text, 0xFFFFFFFF, 0xFF000000)
  end

  function fceux.read_page(address)
    return { memory.readbyterange(address, 256):byte(1, 256) }
  end

  function fceux.press(buttons, reset)
    if reset then emu.softreset() end
    joypad.set(1, pad_of(FCEUX_BUTTONS, buttons))
  end

  function fceux.outline(x, y)
    gui.box(x, y, x + 6, y + 6, "#FFFFFF40", "white")
  end

  function fceux.write(x, y, text)
    gui.text(x, y, text, "white", "black")
  end

  function mesen.read_page(address)
    local page, read, bus = {}, emu.read, emu.memType.nesDebug
    for offset = 0, 255 do page[offset + 1] = read(address + offset, bus) end
    return page
  end

  function mesen.press(buttons, reset)
    if reset then emu.reset() end
    mesen.pad = pad_of(MESEN_BUTTONS, buttons)
  end

  -- In Mesen's colours, the first byte is how much shows through.
  function mesen.outline(x, y)
    emu.drawRectangle(x, y, 7, 7, 0xBFFFFFFF, true)
    emu.drawRectangle(x, y, 7, 7, 0x00FFFFFF, false)
  end

  function mesen.write(x, y, text)
    emu.drawString(x, y, text, 0x00FFFFFF, 0x00000000)
  end

  function mesen.log(text)
    emu.log(text)
    print(text) -- for --testrunner, which has no script window
  end

  -- Mesen has no call that waits for a frame: it calls the script. It also clears the pad each time that it polls it.
  function mesen.run(main)
    local script = coroutine.create(main)
    emu.addEventCallback(function()
      mesen.pad = nil
      if coroutine.status(script) ~= "dead" then assert(coroutine.resume(script, coroutine.yield)) end
    end, emu.eventType.endFrame)
    emu.addEventCallback(function()
      if mesen.pad then emu.setInput(mesen.pad, 0) end
    end, emu.eventType.inputPolled)
  end

  local emulator = (mainmemory and bizhawk) or (emu and memory and fceux) or (emu and emu.memType and mesen)
  if not emulator then error("Longbar: load NES Tetris in Mesen, BizHawk or FCEUX, then open this script there", 0) end

  M.is_mesen = emulator == mesen

  -- Runs the script's loop, and gives it a function that waits for the next frame.
  M.run = emulator.run or function(main) main(emu.frameadvance) end

  -- 256 bytes from an address, numbered from 1.
  M.read_page = emulator.read_page

  -- For the coming frame: the buttons as the game's own byte, and whether to reset the console.
  M.press = emulator.press

  function M.outline_cell(row, column)
    if row >= 0 then emulator.outline(96 + 8 * column, 48 + 8 * row) end
  end

  function M.write_lines(lines)
    for index, line in ipairs(lines) do emulator.write(8, 10 * index, line) end
  end

  local log, last_said = emulator.log or print, nil
  function M.say(news)
    if news ~= last_said then log("Longbar: " .. news) end
    last_said = news
  end

  local ORIGINAL_CHECKSUMS = { [662866] = true, [331770] = true } -- NTSC and PAL
  local NTSC_GRAVITY = string.char(48, 43, 38, 33, 28, 23, 18, 13, 8, 6)
  local PAL_GRAVITY = string.char(36, 32, 29, 25, 22, 18, 15, 11, 7, 5)
  local SPAWN_TABLE = string.char(2, 7, 8, 10, 11, 14, 18)

  local function read_program()
    local letters, checksum = {}, 0
    for address = 0x8000, 0xFF00, 256 do
      for _, byte in ipairs(emulator.read_page(address)) do
        letters[#letters + 1] = string.char(byte)
        checksum = (checksum * 31 + byte) % 1000003
      end
    end
    return table.concat(letters), checksum
  end

  -- Stops the script unless the cartridge is the game or built on it, which is known by the tables that it keeps.
  -- Returns its region, unless it has the speeds of both or of neither.
  function M.check_game()
    local other_console = M.is_mesen and emu.getMemorySize(emu.memType.nesPrgRom) == 0
    if other_console or (emu.getsystemid and emu.getsystemid() ~= "NES") then
      error("Longbar: this is not an NES game", 0)
    end
    local readable, program, checksum = pcall(read_program)
    local has_reset_vector = readable and (program:byte(0x7FFE) or 0) >= 0x80
    if not has_reset_vector then return M.say("cannot read the cartridge; taking it for Tetris") end
    local function holds(bytes) return program:find(bytes, 1, true) end
    local ntsc, pal = holds(NTSC_GRAVITY) ~= nil, holds(PAL_GRAVITY) ~= nil
    if not ntsc and not pal and not holds(SPAWN_TABLE) then
      error("Longbar: this is another game; expected Nintendo's Tetris of 1989", 0)
    end
    if not ORIGINAL_CHECKSUMS[checksum] then M.say("warning: this image is modified; trying it all the same") end
    if ntsc ~= pal then return pal and "pal" or "ntsc" end
  end

  return M
end)()

local link = (function()
  -- The connection to `longbar bridge` on this machine. `connect` says whether it worked, and `ask` returns the reply
  -- to a message, or nil once the connection is lost. On the wire, a message follows its length and a space.
  local LOOPBACK = "127.0.0.1"
  local CONNECT_SECONDS, REPLY_SECONDS = 0.05, 30

  -- BizHawk's own socket, which adds and strips the lengths. It has no call to connect, but setting the port does it.
  local function through_bizhawk()
    if comm.socketServerGetIp() ~= LOOPBACK then error("Longbar: expected --socket_ip=" .. LOOPBACK, 0) end
    local M = { port = comm.socketServerGetPort() }

    function M.connect()
      if not pcall(comm.socketServerSetPort, M.port) then return false end
      comm.socketServerSetTimeout(1000 * REPLY_SECONDS)
      return true
    end

    function M.ask(message)
      local reply = comm.socketServerSend(message) > 0 and comm.socketServerResponse()
      return reply ~= "" and reply or nil
    end

    return M
  end

  local function through_luasocket(socket)
    local M, connection = { port = settings.port }, nil

    function M.connect()
      if connection then connection:close() end
      connection = socket.tcp()
      connection:settimeout(CONNECT_SECONDS)
      if not connection:connect(LOOPBACK, M.port) then return false end
      connection:settimeout(REPLY_SECONDS)
      connection:setoption("tcp-nodelay", true)
      return true
    end

    function M.ask(message)
      if not connection:send(#message .. " " .. message) then return nil end
      local length = ""
      repeat
        local letter = connection:receive(1)
        if not letter then return nil end
        length = length .. letter
      until not letter:find("%d") or #length > 4
      if not length:find("^%d+ $") then return length end
      return (connection:receive(tonumber(length)))
    end

    return M
  end

  if comm and comm.socketServerGetIp() then return through_bizhawk() end
  for _, name in ipairs({ "socket", "socket.core" }) do -- Mesen, and FCEUX for Windows, have the second built in
    local found, socket = pcall(require, name)
    if found then return through_luasocket(socket) end
  end
  if host.is_mesen then
    error("Longbar: in the script window's settings, allow access to I/O and OS functions and network access", 0)
  end
  if comm then
    local flags = string.format("--socket_ip=%s --socket_port=%d", LOOPBACK, settings.port)
    error("Longbar: start the bridge, then BizHawk with " .. flags, 0)
  end
  error("Longbar: FCEUX needs LuaSocket for Lua 5.1; on Debian and Ubuntu, install lua-socket", 0)
end)()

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
