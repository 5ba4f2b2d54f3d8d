-- Longbar plays NES Tetris (Nintendo, 1989). Written by `longbar lua`; MIT licence.
-- Load the game in Mesen, BizHawk or FCEUX, then open this file as a Lua script there. It needs nothing else.

local settings = {
  name = "genetic",
  level = 19, -- to pick in the menu, 0 to 19
  taps = 30, -- a second, up to 30; on PAL at most 25 are made
  region = "ntsc", -- "ntsc" or "pal", for an image that has both; any other tells its own
  preview = true, -- whether to plan with the next piece
  max_lines = 0, -- after which the console is reset; 0 plays on until the game crashes
  seed = 1, -- frames to wait in the level menu, which decide the pieces
  -- A move's rating is the sum of these weights times the features' counts. landing_height counts half rows.
  weights = {
    landing_height = -1750,
    lines = -1692,
    row_transitions = -2561,
    column_transitions = -6410,
    holes = -5435,
    wells_a = -2699,
    total_height = -647,
  },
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

local rules = (function()
  -- The pieces, the pad, gravity and scoring. Row 0 is the top of the field and column 0 its left.
  local M = {}

  M.A, M.B, M.START, M.UP, M.DOWN, M.LEFT, M.RIGHT = 0x80, 0x40, 0x10, 0x08, 0x04, 0x02, 0x01

  function M.has(buttons, button)
    return button ~= 0 and buttons % (2 * button) >= button
  end

  -- By the game's orientation numbers: four cells in reading order, each a row and a column from the pivot.
  M.SHAPES = {
    [0] = { -1, 0, 0, -1, 0, 0, 0, 1 }, { -1, 0, 0, 0, 0, 1, 1, 0 }, -- T
    { 0, -1, 0, 0, 0, 1, 1, 0 }, { -1, 0, 0, -1, 0, 0, 1, 0 },
    { -1, 0, 0, 0, 1, -1, 1, 0 }, { -1, -1, 0, -1, 0, 0, 0, 1 }, -- J
    { -1, 0, -1, 1, 0, 0, 1, 0 }, { 0, -1, 0, 0, 0, 1, 1, 1 },
    { 0, -1, 0, 0, 1, 0, 1, 1 }, { -1, 1, 0, 0, 0, 1, 1, 0 }, -- Z
    { 0, -1, 0, 0, 1, -1, 1, 0 }, -- O
    { 0, 0, 0, 1, 1, -1, 1, 0 }, { -1, 0, 0, 0, 0, 1, 1, 1 }, -- S
    { -1, 0, 0, 0, 1, 0, 1, 1 }, { 0, -1, 0, 0, 0, 1, 1, -1 }, -- L
    { -1, -1, -1, 0, 0, 0, 1, 0 }, { -1, 1, 0, -1, 0, 0, 0, 1 },
    { -2, 0, -1, 0, 0, 0, 1, 0 }, { 0, -2, 0, -1, 0, 0, 0, 1 }, -- I
  }

  -- A piece is the list of its orientations, clockwise from the one that it spawns in.
  local PIECES = { { 2, 3, 0, 1 }, { 7, 4, 5, 6 }, { 8, 9 }, { 10 }, { 11, 12 }, { 14, 15, 16, 13 }, { 18, 17 } }

  -- By orientation: its piece, and its place in that list.
  M.PIECE_OF, M.TURN_OF = {}, {}
  for _, piece in ipairs(PIECES) do
    for turn, orientation in ipairs(piece) do M.PIECE_OF[orientation], M.TURN_OF[orientation] = piece, turn end
  end

  function M.turned(orientation, quarter_turns)
    local piece = M.PIECE_OF[orientation]
    return piece[(M.TURN_OF[orientation] - 1 + quarter_turns) % #piece + 1]
  end

  -- A level past its region's list takes one frame a row.
  local TIMINGS = {
    ntsc = {
      second_frames = 60,
      first_piece_frames = 96,
      frames_a_row = { [0] = 48, 43, 38, 33, 28, 23, 18, 13, 8, 6, 5, 5, 5, 4, 4, 4, 3, 3, 3,
        2, 2, 2, 2, 2, 2, 2, 2, 2, 2 },
    },
    pal = {
      second_frames = 50,
      first_piece_frames = 76,
      frames_a_row = { [0] = 36, 32, 29, 25, 22, 18, 15, 11, 7, 5, 4, 4, 4, 3, 3, 3, 2, 2, 2 },
    },
  }

  function M.set_region(region)
    M.timing = TIMINGS[region] or error("Longbar: the region must be ntsc or pal", 0)
  end

  function M.frames_a_row(level)
    return M.timing.frames_a_row[level] or 1
  end

  -- Every tenth line, the game compares the level with the hundreds and tens read as one hexadecimal byte.
  function M.level_after(level, lines, cleared)
    local tens = math.floor((lines + cleared) / 10)
    if tens == math.floor(lines / 10) then return level end
    local threshold = 16 * math.floor(tens / 10) + tens % 10
    return (level - threshold) % 256 >= 128 and (level + 1) % 256 or level
  end

  function M.points(cleared, level)
    return (({ 40, 100, 300, 1200 })[cleared] or 0) * (level + 1)
  end

  return M
end)()

local board = (function()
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
end)()

local reach = (function()
  -- Where the buttons can take a piece before gravity locks it, tucks and spins included.
  --
  -- Gravity does not depend on the buttons, so on any frame all the places that the piece could be lie on one row.
  -- These "poses" are one number for each orientation, with a bit for each column.
  local M = {}

  -- Lua 5.1 has no bit operators, so the bits that two sets of columns share are looked up, five at a time.
  local LOW, HIGH, BESIDE = {}, {}, {}
  do
    local shared = {}
    for a = 0, 31 do
      shared[a] = {}
      for b = 0, 31 do
        shared[a][b] = a * b == 0 and 0 or a % 2 * (b % 2) + 2 * shared[math.floor(a / 2)][math.floor(b / 2)]
      end
    end
    for half = 0, 31 do
      local low, high = {}, {}
      for b = 0, 1023 do low[b], high[b] = shared[half][b % 32], 32 * shared[half][math.floor(b / 32)] end
      for other = 0, 31 do LOW[32 * other + half], HIGH[32 * half + other] = low, high end
    end
  end

  local function both(a, b) return LOW[a][b] + HIGH[a][b] end
  local function either(a, b) return a + b - LOW[a][b] - HIGH[a][b] end

  for columns = 0, 1023 do BESIDE[columns] = either(columns * 2 % 1024, math.floor(columns / 2)) end

  local BIT = { [0] = 1, 2, 4, 8, 16, 32, 64, 128, 256, 512 }

  -- Tap k of a run comes on frame ceil(frames a second x k / rate), and a tap that is late starts a new run. Frame 0 is
  -- a free hand.
  local MAY_TAP, CYCLE

  -- Call it once the region is set.
  function M.set_rhythm()
    local second = rules.timing.second_frames
    local taps = math.min(settings.taps, math.floor(second / 2))
    MAY_TAP, CYCLE = {}, 1
    while CYCLE * taps % second ~= 0 do CYCLE = CYCLE + 1 end
    for tap = 0, taps - 1 do MAY_TAP[math.ceil(second * tap / taps)] = true end
  end

  function M.may_tap(run_frame)
    return MAY_TAP[run_frame] == true
  end

  function M.next_run_frame(run_frame, tapped)
    return MAY_TAP[run_frame] and not tapped and 0 or (run_frame + 1) % CYCLE
  end

  -- The last piece may have been tapped on its lock frame, 11 frames ago at the least. Only rates below 6 Hz notice.
  M.SPAWN_RUN_FRAME = settings.taps < 6 and 11 or 0

  local function fitting_columns(stack, orientation, y)
    local columns, pivot, steps = 0, board.index_of(y, 0), board.STEPS[orientation]
    local a, b, c, d = pivot + steps[1], pivot + steps[2], pivot + steps[3], pivot + steps[4]
    for x = 0, 9 do
      if stack[d + x] == 0 and stack[c + x] == 0 and stack[b + x] == 0 and stack[a + x] == 0 then
        columns = columns + BIT[x]
      end
    end
    return columns
  end

  local function fitting(stack, piece, y)
    local poses = {}
    for turn = 1, #piece do poses[turn] = fitting_columns(stack, piece[turn], y) end
    return poses
  end

  local function combined(operation, some, others)
    if not some then return others end
    local poses = {}
    for turn = 1, #some do poses[turn] = operation(some[turn], others[turn]) end
    return poses
  end

  local function same(some, others)
    if not some or not others then return some == others end
    return some[1] == others[1] and some[2] == others[2] and some[3] == others[3] and some[4] == others[4]
  end

  -- Where one tap leads: a shift, a rotation, or a shift and then a rotation.
  local function tapped(poses, room)
    local count, shifted = #poses, {}
    for turn = 1, count do shifted[turn] = both(BESIDE[poses[turn]], room[turn]) end
    if count == 1 then return shifted end
    local before, after = combined(either, poses, shifted), {}
    for turn = 1, count do
      local rotated = either(before[turn % count + 1], before[(turn - 2) % count + 1])
      after[turn] = either(shifted[turn], both(rotated, room[turn]))
    end
    return after
  end

  -- `runs` holds poses by the frame of the run of taps. Returns them a frame later, and whether they changed.
  local function after_frame(runs, room)
    local later = {}
    for run_frame, poses in pairs(runs) do
      if MAY_TAP[run_frame] then
        later[0] = combined(either, later[0], poses)
        poses = tapped(poses, room)
      end
      local next_frame = (run_frame + 1) % CYCLE
      later[next_frame] = combined(either, later[next_frame], poses)
    end
    for run_frame = 0, CYCLE - 1 do
      if not same(runs[run_frame], later[run_frame]) then return later, true end
    end
    return later, false
  end

  -- Adds the poses that lock on row y to `moves`. Says whether any can fall further.
  local function lock_or_fall(runs, room, below, piece, y, moves)
    local all, still_falling = nil, false
    for run_frame, poses in pairs(runs) do
      all = combined(either, all, poses)
      runs[run_frame] = combined(both, poses, below)
    end
    for turn = 1, #piece do
      still_falling = still_falling or both(all[turn], below[turn]) > 0
      local locking = both(both(all[turn], room[turn]), 1023 - below[turn])
      for x = 0, locking > 0 and 9 or -1 do
        if both(locking, BIT[x]) > 0 then moves[#moves + 1] = { orientation = piece[turn], x = x, y = y } end
      end
    end
    return still_falling
  end

  -- Every placement that a falling piece can reach: by rows from the top, then by turns, then from the left.
  -- `falling` is a placement with `fall` (frames since it fell), `hang` (frames before it may) and `run_frame`.
  function M.moves(stack, falling, level)
    local piece, y, moves = rules.PIECE_OF[falling.orientation], falling.y, {}
    local start = {}
    for turn = 1, #piece do start[turn] = piece[turn] == falling.orientation and BIT[falling.x] or 0 end
    local runs, room = { [falling.run_frame] = start }, fitting(stack, piece, y)
    local frames = math.max(rules.frames_a_row(level) - falling.fall, falling.hang + 1)
    while true do
      for _ = 1, frames do
        local changed
        runs, changed = after_frame(runs, room)
        if not changed then break end
      end
      local in_open_air = y + 2 < stack.top
      if not in_open_air then
        local below = fitting(stack, piece, y + 1)
        if not lock_or_fall(runs, room, below, piece, y, moves) then return moves end
        room = below
      end
      y, frames = y + 1, rules.frames_a_row(level)
    end
  end

  return M
end)()

local rating = (function()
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
end)()

local pilot = (function()
  -- Presses the buttons for a piece. It keeps a target and no path: on each frame it takes the most direct buttons that
  -- leave the target within reach, and when none does, or the field changes, it picks again.
  local M = {}

  local SHIFT_BUTTONS = { [-1] = rules.LEFT, [0] = 0, [1] = rules.RIGHT }
  local TURN_BUTTONS = { [-1] = rules.B, [0] = 0, [1] = rules.A }
  local SOFT_DROP_ABOVE_FRAMES = 3

  local turn, target, run_frame

  local function at_target(placement)
    return placement.orientation == target.orientation and placement.x == target.x and placement.y == target.y
  end

  local function falls_onto_target(orientation, x, y)
    while y < target.y and board.fits(turn.stack, orientation, x, y + 1) do y = y + 1 end
    return at_target({ orientation = orientation, x = x, y = y }) and board.fits(turn.stack, orientation, x, y)
  end

  -- The last tap of a tuck or a spin is useless above the overhang, so there it ranks behind waiting.
  local function distance_to_target(orientation, x, y)
    local turns = (rules.TURN_OF[target.orientation] - rules.TURN_OF[orientation]) % 4
    local distance = math.abs(target.x - x) + (turns == 3 and 1 or turns)
    return distance == 0 and not falls_onto_target(orientation, x, y) and 2 or distance
  end

  -- What the pad can do to the piece in the coming frame, the most direct first.
  local function possible_inputs(now)
    local function works(button, orientation, x)
      return button == 0 or (board.fits(turn.stack, orientation, x, now.y) and not rules.has(now.held, button))
    end
    local inputs, limit = {}, reach.may_tap(run_frame) and 1 or 0
    for shift = -limit, limit do
      for turns = -limit, limit do
        local x, orientation = now.x + shift, rules.turned(now.orientation, turns)
        if works(SHIFT_BUTTONS[shift], now.orientation, x) and works(TURN_BUTTONS[turns], orientation, x) then
          local buttons = SHIFT_BUTTONS[shift] + TURN_BUTTONS[turns]
          local cost = 3 * distance_to_target(orientation, x, now.y) + math.abs(shift) + math.abs(turns)
          inputs[#inputs + 1] = { orientation = orientation, x = x, y = now.y, buttons = buttons, cost = cost }
        end
      end
    end
    table.sort(inputs, function(a, b) return 256 * a.cost + a.buttons < 256 * b.cost + b.buttons end)
    return inputs
  end

  local function keeps_target_in_reach(now, input)
    if falls_onto_target(input.orientation, input.x, input.y) then return true end
    local later = { orientation = input.orientation, x = input.x, y = input.y, fall = now.fall + 1 }
    later.hang, later.run_frame = math.max(now.hang - 1, 0), reach.next_run_frame(run_frame, input.buttons ~= 0)
    if now.hang == 0 and later.fall >= rules.frames_a_row(turn.level) then
      if not board.fits(turn.stack, later.orientation, later.x, later.y + 1) then return false end
      later.y, later.fall = later.y + 1, 0
    end
    for _, move in ipairs(reach.moves(turn.stack, later, turn.level)) do
      if at_target(move) then return true end
    end
    return false
  end

  local function steer(now)
    if falls_onto_target(now.orientation, now.x, now.y) then
      local may_drop = reach.may_tap(run_frame) or rules.has(now.held, rules.DOWN)
      return may_drop and rules.frames_a_row(turn.level) > SOFT_DROP_ABOVE_FRAMES and rules.DOWN or 0
    end
    for _, input in ipairs(possible_inputs(now)) do
      if keeps_target_in_reach(now, input) then return input.buttons end
    end
  end

  local function is_same_turn(now)
    if not turn or turn.level ~= now.level or turn.piece ~= rules.PIECE_OF[now.orientation] then return false end
    for index = 1, 256 do
      if turn.field[index] ~= now.field[index] then return false end
    end
    return true
  end

  local function begin_turn(now)
    -- The game keeps a cell at (10 * row + column) mod 256.
    local stack = board.new(function(row, column) return now.field[(10 * row + column) % 256 + 1] < 0xEF end)
    turn = { stack = stack, field = now.field, piece = rules.PIECE_OF[now.orientation], level = now.level }
    turn.lines, turn.next = now.lines, settings.preview and rules.PIECE_OF[now.next][1] or nil
    target, run_frame = nil, reach.SPAWN_RUN_FRAME
  end

  -- The buttons for the coming frame, for a piece under control as game.read gives it.
  function M.press(now)
    if not is_same_turn(now) then begin_turn(now) end
    local buttons = target and steer(now)
    if not buttons then
      now.run_frame = run_frame
      target = rating.choose(turn, now)
      buttons = target and steer(now) or 0
    end
    run_frame = reach.next_run_frame(run_frame, buttons ~= 0 and buttons ~= now.held)
    return buttons
  end

  function M.forget()
    turn, target = nil, nil
  end

  function M.target()
    return target
  end

  return M
end)()

local game = (function()
  -- Reads the game from its memory, and notices when it has stopped working.
  local M = {}

  M.CONTROL, M.LOCK, M.GAME_OVER = 1, 2, 10

  local MENUS = { [0] = "title", "title", "type menu", "level menu", [5] = "title", [6] = "title" }

  -- Two decimal digits a byte, low byte first.
  local function digits(byte, address, count)
    local number = 0
    for at = address + count - 1, address, -1 do number = 100 * number + byte(at) - 6 * math.floor(byte(at) / 16) end
    return number
  end

  local function is_possible(now)
    local known_state = (now.state >= M.CONTROL and now.state <= 8) or now.state == M.GAME_OVER
    return known_state and now.x < 10 and now.y < 20 and now.next < 19 and (now.orientation < 19 or now.state > M.LOCK)
  end

  -- `stage` is how far the work of a frame has got: 1 while a game is dealt, 2 when done, 7 in a pause.
  local function screen_in_game(now, stage, shows_play)
    if stage == 0 or stage > 8 then return "unknown" end
    if stage == 1 and not (shows_play and now.hang == rules.timing.first_piece_frames) then return "unknown" end
    if not shows_play then return stage == 7 and "paused" or "ending" end
    if now.state == 0 or now.state == M.GAME_OVER then return "ending" end
    return is_possible(now) and "play" or "unknown"
  end

  -- The `screen` and the `frame` counter; in a game, also the piece, the counters and the field.
  function M.read()
    local page = host.read_page(0)
    local function byte(address) return page[address + 1] end
    local now = { screen = MENUS[byte(0xC0)] or "unknown", frame = byte(0xB1) + 256 * byte(0xB2) }
    if byte(0xC0) ~= 4 then return now end

    local is_gym = byte(0xBE) == 0 -- TetrisGYM has no second player, and keeps the first elsewhere
    local player = is_gym and 0x40 or 0x60
    now.x, now.y, now.orientation, now.next = byte(player), byte(player + 1), byte(player + 2), byte(0xBF)
    now.level, now.fall, now.state, now.held = byte(player + 4), byte(player + 5), byte(player + 8), byte(0xF7)
    now.hang = byte(player + 14) >= 128 and 256 - byte(player + 14) or 0
    now.lines = digits(byte, player + 16, 1) + 100 * byte(player + 17)
    now.score = digits(byte, player + 19, 3)
    if is_gym and now.score == 0 then now.score = digits(byte, 0x0C, 4) end -- where it is from version 5
    now.lagging = byte(0xA7) > 2
    now.screen = screen_in_game(now, byte(0xA7), byte(0xBD) == 3)
    if now.screen == "play" and now.state == M.CONTROL then now.field = host.read_page(0x400) end
    return now
  end

  -- A crash may halt the processor, or leave it running in the wrong place. The rocket cannot be skipped, so screens
  -- get longer than a piece does.
  local PLAY_PATIENCE, SCREEN_PATIENCE = 300, 3600
  local frames_stuck, frames_halted = 0, 0

  function M.has_hung(before, now)
    local in_play = now.screen == "play"
    local moved = now.screen ~= before.screen or (in_play and (now.state ~= before.state or now.y ~= before.y))
    frames_stuck = moved and 0 or frames_stuck + 1
    frames_halted = now.frame == before.frame and frames_halted + 1 or 0
    local patience = (in_play or now.screen == "unknown") and PLAY_PATIENCE or SCREEN_PATIENCE
    if frames_stuck < patience and frames_halted < PLAY_PATIENCE then return false end
    frames_stuck, frames_halted = 0, 0
    return true
  end

  return M
end)()

local menus = (function()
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
end)()

local tally = (function()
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
end)()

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
