local host = require("host")
local settings = require("settings")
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
