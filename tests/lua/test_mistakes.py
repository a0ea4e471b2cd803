"""What a mod is told when it does something wrong."""

import contextlib

import pytest

from torchfall.content.assembly import SERVER_COMMANDS
from torchfall.errors import Mistake
from torchfall.lua.api_members import fields_of
from torchfall.lua.values import reader
from torchfall.server import observe
from torchfall.server.commands import COMMANDS, YIELDING
from torchfall.tools.outline import Outline


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("me:move_to(0/0, 1)", "move_to's x must be a number from -1000000 to 1000000, not NaN"),
        ("me.speed = 1/0", "speed must be a number from 0 to 10000, not inf"),
        ("me:heal('5')", 'heal\'s amount must be a number, not the text "5"'),
        ("me:heal()", "heal's amount must be a number, not nil"),
        ("me.coins = 1.5", "coins must be a whole number"),
        ("me:shoot('bolt', 0)", "unknown projectile 'subject:bolt'; did you mean 'base:bolt'?"),
        ("me.room:spawn('base:slim', 9, 9)", "did you mean 'base:slime'?"),
        (
            "me:shoot('base:bolt', 0, { cuont = 2 })",
            "unknown option 'cuont'; did you mean 'count'?",
        ),
        ("me:shoot('base:bolt', 0, 5)", "too many arguments for shoot(projectile, angle, { count"),
        ("print(me.helth)", "unknown Player field 'helth'; did you mean 'health'?"),
        (
            "me.x = 5",
            "`x` can only be read. Pixels from the room's west edge. `move_to` changes it.",
        ),
        ("me.room:entities('enemy')", "such as game.Layer.ENEMY"),
        ("me:shoot('base:bolt', { count = 2 }, 0)", "the table of options comes last"),
        ("me.heal(5)", "call it with a colon"),
        ("me:distance_to(me.room)", "other must be an entity, not a room"),
        ("me.room:entities(game.Layer.ENEMIES)", "game.Layer has no ENEMIES, but NONE, WALL"),
        ("me:effect('base:hit')", "base:hit is a sound"),
        ("game.emit('mine')", "one of your own has a colon, as in 'subject:mine'"),
        ("me:damage(1) me:on('damage', function(hit) hit.ammount = 0 end)", "mean 'amount'?"),
        ("me:damage(1) me:on('damaged', function(hit) hit.amount = 0 end)", "listen to `damage`"),
        ("me:wait(1)", "wait is an order"),
        ("game.wait(1)", "only a behaviour, or a function given to game.start, can wait"),
        ("game.on('enemy_dead', print)", "did you mean 'enemy_died'?"),
        ("game.anounce('x')", "did you mean 'announce'?"),
        ("game.enemy('late', { sprite = '' })", "game.enemy works only as the mod loads"),
        ("me:get('lite')", "did you mean 'light'?"),
        ("print(event.nmber)", "did you mean 'number'?"),
        ("event.number = 1", "can only be read"),
        ("game.emit('a:b', { f = print })", "an event cannot carry a function"),
        ("local t = {} t.t = t game.emit('a:b', t)", "contains itself"),
        ("storage.me = me", "keep its id and find it again with game.entity(id)"),
        ("storage.x = { { 0/0 } }", "cannot hold NaN"),
        ("me.data = {}", "`data` cannot be replaced"),
        ("me:behave(function(self) self:steer(0/0, 1) end)", "steer's angle must be a number"),
        ("me:behave(function(self) self:chase({ secs = 1 }) end)", "did you mean 'seconds'?"),
        ("me:behave(function(self) self:rush(0, -1, 1) end)", "speed must be a number from 0 to"),
    ],
)
def test_a_mistake_in_a_run_is_an_error_at_its_line(modded, line, message):
    game = modded(f'game.on("tick", function(event) local me = game.players[1]\n{line}\nend)')
    game.run(2)
    (fault,) = game.world.faults.all
    assert (fault.source, fault.where) == ("subject", "subject.lua:2") and message in fault.message


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("game.enemy('a', { sprite = 'base:cultsit' })", "did you mean 'base:cultist'?"),
        ("game.enemy('a', { sprite = '', helth = 3 })", "did you mean 'health'?"),
        ("game.enemy('a', { sprite = '', behavior = print })", "did you mean 'behaviour'?"),
        ("game.enemy('a', { sprite = '', health = 0/0 })", "a.health must be a number from 0.001"),
        ("game.enemy('a', { sprite = '', tags = 'boss' })", "a.tags must be a list"),
        ("game.enemy('a', { health = 3 })", "a needs `sprite`"),
        ("game.enemy('a b', { sprite = '' })", 'id must be such as "big_bat"'),
        ("game.enemy('base:a', { sprite = '' })", "the ids of this mod begin with 'subject:'"),
        ("game.prop('a', { sprite = '' }) game.enemy('a', { sprite = '' })", "is already taken"),
        ("game.prop('a', { sprite = '', components = { light = { colour = 'red' } } })", "colour"),
        ("game.item('a', { sprite = '', on = { tick = print } })", "tick names no entity"),
        ("game.action('a', { run = print, keys = { 'spacebar' } })", 'such as "g"'),
        ("game.item('a', { sprite = 'a.png' })", "an id has no .png: write 'a'"),
        ("game.enemey('a', {})", "did you mean 'enemy'?"),
        ("game.change('enemy', 'base:bat', {})", "did you mean 'enemies'?"),
        ("game.change('enemies', 'bat', { speed = 1 })", "did you mean 'base:bat'?"),
        ("game.setting('a', { default = 9, max = 5 })", "the default of a must be a whole number"),
        ("print(#game.players)", "there is no run yet"),
        ("local x = = 1", "unexpected symbol near '='"),
        ("require('nowhere')", "unknown file of this mod 'nowhere'"),
    ],
)
def test_a_mistake_at_load_is_an_error_at_its_line(modded, line, message):
    game = modded(f"-- a mod\n{line}\n")
    (fault,) = game.mods.faults
    assert (game.report().state, fault.where) == (
        "failed",
        "subject.lua:2",
    ) and message in fault.message
    assert not any(name.startswith("subject:") for name in game.world.registry["things"])


def test_a_wrong_result_is_named_at_its_function(modded):
    game = modded("-- a mod\ngame.hud_widget('w', { text = function() return {} end })")
    observe.hud(game.player)
    assert game.faults == ["subject, subject.lua:2: what it returns must be text, not a table"]


def test_every_argument_of_every_function_can_be_given(modded, registry):
    """Whatever it is given, the answer is a mistake of the modder's, and never one of ours."""
    game, outline = modded({}), Outline(registry)
    words = game.lua("1") and game.mods.console.scripts[0].game
    members = [*outline.game, *(each for found in outline.classes() for each in found.members)]
    hints = [each.hint for member in members for each in member.parameters or ()]
    hints += [member.hint for member in members if member.settable]
    hints += [field.hint for struct in outline.written for field in fields_of(struct)]
    assert len(hints) > 400
    for hint in hints:
        for value in (None, 1, "light", [], [1, 2], {"a": 1}, game.player):
            with contextlib.suppress(Mistake):
                reader(hint)(value, "it", words)


def test_a_command_that_another_hides_is_reported(modded):
    assert tuple(name for name in COMMANDS if name not in YIELDING) == SERVER_COMMANDS
    script = 'game.chat_command("kick", { run = print }) game.chat_command("hi", { run = print })'
    assert modded({"subject": script, "zed": script}).report().warnings == [
        "/kick is the server's, so subject's is typed as /subject:kick",
        "/hi is zed's, so subject's is typed as /subject:hi",
    ]
