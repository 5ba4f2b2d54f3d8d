-- What Lua 5.1 and 5.4 have in common, and the libraries of Mesen, BizHawk and FCEUX.
std = "min"
max_line_length = 120
read_globals = { "client", "comm", "emu", "gui", "joypad", "mainmemory", "memory" }
