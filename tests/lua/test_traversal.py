"""`pairs`, `next` and `table.sort` give the same order in every process."""

import contextlib

from support.mods import Modded

KEYS = """
    local function keys(table)
      local found = {}
      for key in pairs(table) do found[#found + 1] = tostring(key) end
      return _G.table.concat(found, " ")
    end
"""


def test_keys_come_sorted_and_entities_by_their_ids(modded):
    script = """
        game.after(0, function()
          storage.mixed = keys({ "x", "y", pear = 1, apple = 1, [true] = 1, [false] = 1, [-1.5] = 1, [70] = 1 })
          storage.kept = { c = 1, a = 1, d = 1, b = 1 }
          storage.lasting = keys(storage.kept)
          local set = {}
          for _ = 1, 8 do set[game.players[1].room:spawn("base:bones", 60, 60)] = true end
          local last = 0
          for entity in pairs(set) do assert(entity.id > last) last = entity.id end
          storage.own = keys(setmetatable({}, { __pairs = function() return ipairs({ 5, 6 }) end }))
          local step = pairs({ a = 0 })
          storage.stateless = step({ x = 1, y = 2 }, "x") .. next({ x = 1, y = 2 })
        end)
    """
    game = modded(KEYS + script)
    game.run()
    assert game.faults == []
    found = [game.storage()[name] for name in ("mixed", "lasting", "own", "stateless")]
    assert found == ["-1.5 1 2 70 apple pear false true", "a b c d", "1 2", "yx"]


# Adds, deletes, picks and passes, some broken off and some with others inside them.
SHUFFLING = """
    local trace = 0
    local function key_of(number) return number % 3 == 0 and number or "key" .. number end
    local function note(value) trace = (trace * 31 + value) % 1000000007 end
    local function pass(set, depth)
      local due, stop = {}, math.random() < 0.4 and math.random(20)
      for number = 1, SIZE do due[key_of(number)] = set[key_of(number)] end
      for key, value in pairs(set) do
        assert(due[key] == value and set[key] == value, "a key came twice")
        due[key] = nil
        note(value)
        if math.random() < 0.3 then set[key] = nil end
        if math.random() < 0.1 then set[key_of(math.random(SIZE))] = nil end
        if depth == 0 and math.random() < 3 / SIZE then pass(set, 1) end
        if math.random() < 0.1 then note(select(2, next(set)) or 0) end
        if math.random() < 0.002 then collectgarbage() end
        stop = stop and stop - 1
        if stop == 0 then return end
      end
      for number = 1, SIZE do
        assert(not (due[key_of(number)] and set[key_of(number)]), "a key was left out")
      end
    end
    local set = {}
    game.on("tick", function(event)
      SIZE = ({ 8, 50, 200 })[event.number // 200 + 1] or 200
      for _ = 1, math.random(0, 2) * SIZE // 3 do
        local number = math.random(SIZE)
        set[key_of(number)] = number
      end
      for _ = 1, math.random(0, 1) * math.random(SIZE // 2) do
        local key, value = next(set)
        if key then set[key] = nil note(value) end
      end
      if math.random() < 0.7 then pass(set, 0) end
      storage.trace = trace
    end)
    local list = {}
    for index = 1, 3000 do list[index] = { rank = index % 400 == 0 and index or 0, index = index } end
    table.sort(list, function(a, b) return a.rank < b.rank end)
    for index = 2, #list do
      local a, b = list[index - 1], list[index]
      assert(a.rank < b.rank or a.rank == b.rank and a.index < b.index)
    end
"""


def test_every_key_comes_once_and_in_the_same_order_in_two_workers(tmp_path, arena_base):
    traces = []
    with contextlib.ExitStack() as stack:
        for folder in "ab":
            game = Modded(tmp_path / folder, {"subject": SHUFFLING}, base=arena_base)
            stack.enter_context(game).run(900)
            assert game.faults == []
            traces.append(game.storage()["trace"])
    assert traces[0] == traces[1] != 0


def test_the_order_uses_up_neither_a_mods_instructions_nor_its_memory(modded):
    game = modded("""
        local set, small = {}, {}
        for number = 1, 20000 do set["key" .. number], small[number] = true, { a = 1, b = 2 } end
        game.after(0, function()
          collectgarbage()
          local before = collectgarbage("count")
          for _, each in pairs(small) do for _ in pairs(each) do end end
          collectgarbage()
          storage.lean = collectgarbage("count") < before + 1000
        end)
        game.after(0.5, function()
          local taken = 0
          while next(set) do set[next(set)], taken = nil, taken + 1 end
          storage.taken = taken
        end)
    """)
    game.run(40)
    assert (game.storage(), game.faults) == ({"lean": True, "taken": 20000}, [])


def test_a_weak_table_lets_go_of_keys_that_were_passed_over(modded):
    game = modded("""
        local weak, held = setmetatable({}, { __mode = "k" }), {}
        for index = 1, 100 do held[index] = {} weak[held[index]] = true end
        local function count() local n = 0 for _ in pairs(weak) do n = n + 1 end return n end
        storage.before = count()
        held = { held[1] }
        collectgarbage()
        storage.after = count() * #held
    """)
    assert game.storage() == {"before": 100, "after": 1}


def test_pairs_of_nothing_names_the_mods_line(modded):
    game = modded("\n\nfor _ in pairs(nil) do end")
    assert game.faults == [
        "subject, subject.lua:2: bad argument #1 to 'pairs' (table expected, got nil)"
    ]
