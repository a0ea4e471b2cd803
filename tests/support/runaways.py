"""Lua that a mod must be stopped for, each with words of the reason that is given.

Where the machine's speed decides which limit is met first, `|` parts the reasons.
"""

LOOP, SLOW, MEMORY, DEEP = "ran for too long", "too much time", "memory", "nested too deeply"
SLOW_PATTERN = 'string.find(("a"):rep(40), ("a?"):rep(40) .. ("a"):rep(40) .. "b")'
RUNAWAYS = {
    "loop": ("while true do end", LOOP),
    "pcall": ("while true do pcall(function() while true do end end) end", LOOP),
    "xpcall": ("while true do xpcall(error, function() while true do end end) end", LOOP),
    "coroutine": ("while true do coroutine.resume(coroutine.create(function() repeat until false end)) end", LOOP),
    "wrap": ("pcall(coroutine.wrap(function() while true do end end))", LOOP),
    "load": ("while true do load(function() while true do end end) end", LOOP),
    "close": ("local _ <close> = setmetatable({}, { __close = function() while true do end end }) error()", LOOP),
    "tostring": ("error(setmetatable({}, { __tostring = function() while true do end end }))", LOOP),
    "sort": ("table.sort({ 1, 2 }, function() while true do end end)", LOOP),
    "pairs": ("local t = { a = 1, b = 2 } while true do for _ in pairs(t) do end end", LOOP + "|time"),
    "writes": ("while true do io.write('help\\n') end", "prints"),
    "pattern": (SLOW_PATTERN, SLOW),
    "table": ("local t = {} while true do t[#t + 1] = { ('x'):rep(1000) .. #t } end", MEMORY),
    "doubling": ("local s = 'x' while true do pcall(function() s = s .. s end) end", MEMORY),
    "one string": ("local s = ('x'):rep(1e9)", MEMORY),
    "creeping": ("kept = kept or {} kept[#kept + 1] = ('x'):rep(3e7) .. #kept", MEMORY),
    "recursion": ("local function f() return 1 + f() end f()", DEEP),
    "recursion under pcall": ("local function f() pcall(f) end f()", DEEP),
    "metamethod": ("local t = setmetatable({}, { __index = function(t, k) return (t[k]) end }) print(t.x)", DEEP),
    "spawns": ("while true do game.players[1].room:spawn('base:bat', 99, 99) end", "spawned|time"),
    "drops": ("for _ = 1, 50 do game.players[1].room:drop('base:coin', 9, 9, { count = 1000 }) end", "spawned"),
    "shots": ("while true do game.players[1]:shoot('base:arrow', 0, { count = 360 }) end", "shots"),
    "events": ("while true do pcall(game.emit, 'subject:again') end", "events|time"),
    "echoes": ("game.on('a:b', function() game.emit('a:b') game.emit('a:b') end) game.emit('a:b')", "events|time"),
    "prints": ("while true do print('help') end", "prints"),
    "timers": ("while true do game.after(1000, print) end", "timers|time"),
    "questions": ("while true do local _ = game.time end", f"{LOOP}|{SLOW}"),
    "slow questions": ("local s = ('x'):rep(1e6) while true do local _ = game.time, s:upper() end", SLOW),
    "storage": ("local s = ('x'):rep(1e5) for i = 1, 1e4 do storage[i] = s; local _ = game.time end", "lasting data"),
    "message": ("game.announce(('x'):rep(2e7))", "at once"),
}  # fmt: skip
