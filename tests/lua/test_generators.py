"""Rooms and floors that mods generate."""


def test_the_same_seed_gives_the_same_rolls_and_rooms(modded):
    script = """
        game.on("run_started", function() storage.roll = math.random(1e6) end)
        game.change("room_generators", "test:bare", { generate = function(layout)
          layout:place("base:pot", math.random(3, 20), math.random(3, 15))
        end })
    """

    def outcome(seed):
        game = modded(script, seed=seed)
        return game.storage()["roll"], game.room.blueprint.placements

    first, again, other = outcome(1), outcome(1), outcome(2)
    assert first == again and first[0] != other[0] and first[1] != other[1]


def test_a_generator_or_a_plan_that_fails_gives_way(modded):
    game = modded("""
        game.floor_plan("bad", { ground = "base:crypt_floor", wall = "base:crypt_wall", weight = 1e6,
          plan = function() return { { x = 0, y = 0, type = "arena", doors = 4 } } end })
        game.change("floor_plans", "test:arena", { weight = 10 })
        game.change("room_generators", "test:bare", { generate = function(layout)
          layout:paint("base:crypt_wal", { { 3, 3 } })
        end })
    """)
    assert game.faults == [
        "subject, subject.lua:2: the east door at 0, 0 has no partner",
        "subject, subject.lua:5: unknown tile 'base:crypt_wal'; did you mean 'base:crypt_wall'?",
    ]


def test_a_modes_own_floor_plan_is_its_alone(modded):
    script = """
        game.mode("pit", { setup = print, won = function() end, lost = function() end })
        game.floor_plan("pit", { mode = "pit", weight = %s, ground = "base:crypt_floor", wall = "base:crypt_wall",
          plan = function() return { { x = 0, y = 0, type = "pit", doors = 0 } } end })
    """
    assert modded(script % 0.01, mode="subject:pit").room.plan.type == "pit"
    assert modded(script % 1e6).room.plan.type == "arena"


def test_a_generator_has_the_whole_layout(modded):
    game = modded("""
        game.change("room_generators", "test:bare", { generate = function(layout)
          local door = layout.doors[1]
          layout:keep_clear({ { 5, 5 } })
          layout:paint("pit", layout:mirrored(game.rectangle(5, 5, 2, 1)))
          layout:paint("paving", layout:blob(15, 10, 9))
          storage.facts = table.concat({
            layout:painted({ 5, 5 }), layout:painted({ 24, 15 }), layout:painted(layout.centre),
            tostring(layout:is_free(door:cells(1)[1])), #layout:inside(8), layout.plan.type,
            layout.floor, door.side == game.Side.EAST and door.leads_to, door:point(1) }, " ")
        end })
    """)
    assert game.storage()["facts"] == "ground pit paving false 11 arena 1 arena 456.0 168.0"


def test_a_generator_paints_the_editors_shapes_and_hears_of_problems(modded):
    game = modded("""
        game.change("room_generators", "test:bare", { generate = function(layout)
          layout:paint("wall", game.outline(game.circle(8, 10, 3)))
          layout:paint("paving", layout:region({ 8, 10 }))
          layout:paint("pit", layout:roughened(game.polygon({ { 15, 3 }, { 21, 3 }, { 18, 8 } })))
          layout:scatter({ paving = 1, pit = 0 }, game.line({ 15, 15 }, { 20, 15 }, 2))
          layout:strew({ ["base:chest"] = 1 }, { { 8, 10 } })
          local problem = layout:problems()[1]
          storage.facts = table.concat({
            layout:painted({ 9, 10 }), layout:painted({ 18, 5 }), layout:painted({ 20, 16 }),
            problem.text, problem.cells[1][1], #layout:problems() }, " ")
        end })
    """)
    assert game.storage()["facts"] == "paving pit paving Chest cannot be reached. 8 1"
