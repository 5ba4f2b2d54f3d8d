-- Runs a script as Mesen, BizHawk or FCEUX would, with only their own calls, each strict about its arguments.
--   lua stand_in.lua mesen|bizhawk|fceux SCRIPT IMAGE [SOCKET_PORT]
-- Before each frame it reads 2,048 bytes of memory, and it answers with a line of fields split by tabs:
-- the buttons or -1, whether to reset, the outlined cells, the text on the screen, and what was printed.
local host, script_path, image_path, socket_port = arg[1], arg[2], arg[3], tonumber(arg[4])

local function contents_of(path)
  local file = assert(io.open(path, "rb"))
  local bytes = file:read("*a")
  file:close()
  return bytes
end

local program = contents_of(image_path):sub(17, 16 + 0x8000)
local ram, frame

local function whole(value, low, high)
  assert(type(value) == "number" and value % 1 == 0 and value >= low and value <= high, "a number is out of range")
  return math.floor(value)
end

local function bus(address, length)
  whole(length, 1, 0x800)
  if address >= 0x8000 then return program:sub(whole(address, 0, 0x10000 - length) - 0x7FFF):sub(1, length) end
  return ram:sub(whole(address, 0, 0x800 - length) + 1, address + length)
end

local function set_pad(pad, names, other_key)
  local buttons, count = 0, pad[other_key] ~= nil and 1 or 0
  for _, name in ipairs(names) do
    assert(type(pad[name]) == "boolean", "the button " .. name .. " is left to the keyboard")
    buttons = 2 * buttons + (pad[name] and 1 or 0)
  end
  for _ in pairs(pad) do count = count - 1 end
  assert(count == -#names, "the pad has a key that is no button")
  frame.buttons = buttons
end

local function outline(x, y, x2, y2)
  assert(x2 > x and x2 < x + 8 and y2 > y and y2 < y + 8, "a box is no cell")
  table.insert(frame.cells, whole((y - 48) / 8, 0, 19) .. ":" .. whole((x - 96) / 8, 0, 9))
end

local function write(x, y, text)
  assert(whole(x, 0, 255) and whole(y, 0, 223) and text:find("^[ -~]*$"), "the font has ASCII alone")
  table.insert(frame.text, text)
end

-- Sockets that are opened after this one take its place, and a failure to connect is an error.
local function bizhawk_comm()
  local connection
  local function connect(port)
    connection = require("socket").tcp()
    assert(connection:connect("127.0.0.1", whole(port, 1, 65535)))
  end
  if socket_port then connect(socket_port) end
  return {
    socketServerGetIp = function() return socket_port and "127.0.0.1" end,
    socketServerGetPort = function() return socket_port end,
    socketServerSetPort = connect,
    socketServerSetTimeout = function(milliseconds) connection:settimeout(whole(milliseconds, 0, 2 ^ 31) / 1000) end,
    socketServerSend = function(text)
      local connected, sent = pcall(connection.send, connection, #text .. " " .. text)
      return connected and sent or -1
    end,
    socketServerResponse = function()
      local length = ""
      while length:sub(-1) ~= " " do
        local letter = connection:receive(1)
        if not letter then return "" end
        length = length .. letter
      end
      return connection:receive(tonumber(length)) or ""
    end,
  }
end

local function bizhawk(globals)
  local CROPPED_LINES = 8
  local names = { "P1 A", "P1 B", "P1 Select", "P1 Start", "P1 Up", "P1 Down", "P1 Left", "P1 Right" }
  local function colours(first, second) return whole(first, 0, 0xFFFFFFFF) and whole(second, 0, 0xFFFFFFFF) end
  globals.mainmemory = {}
  if _VERSION ~= "Lua 5.1" then -- the oldest releases lack it
    function globals.mainmemory.read_bytes_as_array(address, length)
      return { bus(whole(address, 0, 0x7FF), length):byte(1, -1) }
    end
  end
  globals.memory = {
    read_u8 = function(address, domain)
      assert(domain == "System Bus", "no such memory domain")
      return address < 0x8000 and ram:byte(whole(address, 0, 0x7FF) + 1) or program:byte(address - 0x7FFF)
    end,
  }
  globals.joypad = {
    set = function(pad, controller)
      assert(controller == nil, "with a controller's number, keys have no P1")
      set_pad(pad, names, "Reset")
      frame.reset = pad.Reset
    end,
  }
  globals.gui = {
    drawBox = function(x, y, x2, y2, line, fill)
      return colours(line, fill) and outline(x, y + CROPPED_LINES, x2, y2 + CROPPED_LINES)
    end,
    pixelText = function(x, y, text, ink, paper) return colours(ink, paper) and write(x, y, text) end,
  }
  globals.client = {
    bufferwidth = function() return 256 end,
    bufferheight = function() return 240 - 2 * CROPPED_LINES end,
  }
  globals.emu = { frameadvance = coroutine.yield, getsystemid = function() return "NES" end }
  globals.comm = bizhawk_comm()
  globals.require = function(name) error("module '" .. name .. "' not found") end
end

local function fceux(globals)
  local names = { "A", "B", "select", "start", "up", "down", "left", "right" }
  local function colour(name) return assert(name == "white" or name == "black" or name:find("^#%x%x%x%x%x%x%x%x$")) end
  globals.memory = { readbyterange = bus }
  globals.joypad = { set = function(port, pad) return whole(port, 1, 1) and set_pad(pad, names) end }
  globals.gui = {
    box = function(x, y, x2, y2, fill, line) return colour(fill) and colour(line) and outline(x, y, x2, y2) end,
    text = function(x, y, text, ink, paper) return colour(ink) and colour(paper) and write(x, y, text) end,
  }
  globals.emu = { frameadvance = coroutine.yield, softreset = function() frame.reset = true end }
  globals.require = require
end

-- Mesen runs a script once, and then calls what it registered. A port stands for the settings that allow sockets.
local function mesen(globals)
  local NES_DEBUG, NES_PROGRAM, INPUT_POLLED, END_FRAME = 0x108, 46, 5, 3
  local names = { "a", "b", "select", "start", "up", "down", "left", "right" }
  local callbacks, event = { [INPUT_POLLED] = {}, [END_FRAME] = {} }, nil
  local function opaque(colour) return whole(colour, 0, 0xFFFFFF) end
  globals.emu = {
    memType = { nesDebug = NES_DEBUG, nesPrgRom = NES_PROGRAM },
    eventType = { inputPolled = INPUT_POLLED, endFrame = END_FRAME },
    addEventCallback = function(callback, kind) table.insert(callbacks[kind], callback) end,
    getMemorySize = function(kind) return whole(kind, NES_PROGRAM, NES_PROGRAM) and #program end,
    read = function(address, kind) return whole(kind, NES_DEBUG, NES_DEBUG) and bus(address, 1):byte() end,
    setInput = function(pad, port)
      assert(event == INPUT_POLLED, "the next poll clears the pad")
      return whole(port, 0, 0) and set_pad(pad, names)
    end,
    reset = function() frame.reset = assert(event, "this function cannot be called outside a callback") end,
    drawRectangle = function(x, y, width, height, colour, fill)
      if fill then return assert(whole(colour, 0, 0xFFFFFFFF) > 0xFFFFFF, "the fill hides the cell") end
      return opaque(colour) and outline(x, y, x + width - 1, y + height - 1)
    end,
    drawString = function(x, y, text, ink, paper) return opaque(ink) and opaque(paper) and write(x, y, text) end,
    log = globals.print,
  }
  globals.print = function() end -- it does not reach the script window
  if socket_port then
    globals.require = function(name) return name == "socket.core" and require(name) or error("no such module") end
  end
  return function(script)
    local loaded = false
    return function()
      if not loaded then script() end
      loaded = true
      for _, kind in ipairs({ END_FRAME, INPUT_POLLED }) do
        event = kind
        for _, callback in ipairs(callbacks[kind]) do callback() end
      end
    end
  end
end

local globals = { print = function(text) table.insert(frame.printed, text) end }
for name in ("assert coroutine error ipairs math pairs pcall setmetatable string table tonumber"):gmatch("%S+") do
  globals[name] = _G[name]
end
local frame_runner = ({ bizhawk = bizhawk, fceux = fceux, mesen = mesen })[host](globals) or coroutine.wrap
setmetatable(globals, { __newindex = function(_, name) error("the script sets the global " .. name) end })

local script = assert(loadfile(script_path, "t", globals))
if _VERSION == "Lua 5.1" then setfenv(script, globals) end -- luacheck: read globals setfenv
local run_to_next_frame = frame_runner(script)
for bytes in function() return io.read(2048) end do
  ram, frame = bytes, { buttons = -1, cells = {}, text = {}, printed = {} }
  run_to_next_frame()
  io.write(frame.buttons, "\t", frame.reset and 1 or 0, "\t", table.concat(frame.cells, " "), "\t",
    table.concat(frame.text, ";"), "\t", table.concat(frame.printed, ";"), "\n")
  io.flush()
end
