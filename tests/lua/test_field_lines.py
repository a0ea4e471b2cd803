"""An error in a definition is at the line of its field."""

import pytest

from torchfall.lua.field_lines import field_line

DECOYS = """\
game.enemy("a", { -- health = 1, {
  description = "health = 2, }", name = [[
    health = 3 ]],
  behaviour = function(self)
    local speed, health = 1, 2
    if self then for _ = 1, 2 do health = { health = 4 } end end
  end,
  --[==[ health = 5 ]==] components = { light = { health = 6 } };
  ["health"] = 7,
  tags = { "one",
    "two" },
})
"""


@pytest.mark.parametrize(
    ("keys", "line"),
    [(["health"], 9), (["tags", 1], 11), (["components", "light", "radius"], 8), (["speed"], 1)],
)
def test_only_a_field_is_taken_for_one(keys, line):
    assert field_line(DECOYS, 1, keys) == line


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("game.enemy('a', {\nsprite = '',\nhelth = 3, -- here\n})", "did you mean 'health'?"),
        ("game.enemy('a', {\nspeed = 1,\nsprite = 'base:cultsit', -- here\n})", "'base:cultist'?"),
        ("game.enemy('a', { -- here\nhealth = 3,\n})", "a needs `sprite`"),
        ("local a = {\nsprite = '',\nspeed = -1, -- here\n}\ngame.enemy('a', a)", "a.speed must"),
        (
            "game.prop('a', { sprite = '',\ncomponents = {\nlight = {\ncolour = 'red', -- here\n}}})",
            "a.components.light.colour must be",
        ),
        ("game.prop('a', { sprite = '',\ncomponents = {\nlite = {}, -- here\n}})", "'light'?"),
        (
            "game.relic('a', { sprite = '', triggers = {\n{ when = 'hit' },\n"
            "{ when = 'hit',\ngives = 'base:burnin' }, -- here\n}})",
            "did you mean 'base:burning'?",
        ),
        (
            "game.change('props', 'base:pot', { components = {\nlight = {},\n"
            "spawner = {\nthing = 'base:bta', -- here\n}}})",
            "did you mean 'base:bat'?",
        ),
        ("game.relic('a', { sprite = '',\nstats = {\nsped = { add = 1 }, -- here\n}})", "'speed'?"),
        ("game.change('enemies', 'base:bat', {\nhealth = 0, -- here\n})", "health must be"),
        (
            "game.change('classes', 'base:knight', {\nweapons = {\n'base:bow',\n"
            "'base:bwo', -- here\n}})",
            "unknown weapon 'base:bwo'",
        ),
    ],
)
def test_a_mistake_in_a_definition_is_at_its_field(modded, script, message):
    game = modded({"subject.lua": f"\ufeff-- é\n{script}".replace("\n", "\r\n").encode()})
    (fault,) = game.mods.faults
    line = next(n for n, text in enumerate(script.splitlines(), 2) if text.endswith("-- here"))
    assert fault.where == f"subject.lua:{line}" and message in fault.message
