"""The sandbox's chat commands. An id may be typed without its namespace."""

import difflib
from collections.abc import Callable, Sequence

from torchfall.api import (
    ChatCommand,
    Content,
    Enemy,
    FloorPlan,
    Gear,
    Layer,
    Player,
    Prop,
    Relic,
    RoomGenerator,
    joined,
    offset,
    tr,
    trn,
)
from torchfall_sandbox.keys import step, toggle_pause
from torchfall_sandbox.room import open_test_room

MOST_SPAWNED, LAST_FLOOR, MOST_LISTED = 200, 1000, 14
GOLDEN_ANGLE, SPACING = 137.5, 10


def _bare(definition: Content) -> str:
    return definition.id.partition(":")[2]


def _named(options: Sequence[Content], typed: str) -> Content | str:
    """The definition, or else what to answer. Of two with one name, the later is a mod's."""
    by_name = {name.lower(): each for each in options for name in (each.id, _bare(each))}
    if found := by_name.get(typed.lower()):
        return found
    if close := difflib.get_close_matches(typed.lower(), by_name, 1):
        return tr("There is no {typed}; did you mean {closest}?", typed=typed, closest=close[0])
    newest = [_bare(each) for each in reversed(options)][:MOST_LISTED]
    hint = tr("Try: {ids}", ids=", ".join(newest))
    return joined(" ", (tr("There is no {typed}.", typed=typed), hint)) if typed else hint


def spawn(player: Player, text: str) -> str:
    game, (name, _, count) = player.game, text.strip().partition(" ")
    found = _named([*game.content(Prop), *game.content(Gear), *game.content(Enemy)], name)
    if isinstance(found, str):
        return found
    if count and not (count.isdecimal() and 1 <= int(count) <= MOST_SPAWNED):
        return tr("The count is from 1 to {most}.", most=MOST_SPAWNED)
    room, (x, y) = player.room, player.aim
    for index in range(int(count or 1)):
        dx, dy = offset(index * GOLDEN_ANGLE, SPACING * index**0.5)
        room.spawn(
            found.id, min(max(x + dx, 40), room.width - 40), min(max(y + dy, 40), room.height - 40)
        )
    return tr("Spawned {id}.", id=found.id)


def give(player: Player, text: str) -> str:
    if text.strip().isdecimal():
        player.coins = min(player.coins + int(text), 1_000_000)
        return trn("You have {n} coin.", "You have {n} coins.", player.coins)
    if isinstance(
        found := _named([*player.game.content(Gear), *player.game.content(Relic)], text.strip()),
        str,
    ):
        return found
    player.give(found.id)
    return tr("You have {id}.", id=found.id)


def god(player: Player, text: str) -> str:
    player.invulnerable = not player.invulnerable
    player.heal(player.max_health)
    return tr("Nothing can hurt you.") if player.invulnerable else tr("You can be hurt again.")


def kill(player: Player, text: str) -> str:
    for enemy in (enemies := player.room.entities(Layer.ENEMY)):
        enemy.kill()
    return tr("Killed {count}.", count=len(enemies))


def floor(player: Player, text: str) -> str:
    game, typed = player.game, text.strip()
    if typed.isdecimal() and 1 <= int(typed) <= LAST_FLOOR:
        game.open_floor(int(typed))
    elif not typed[:1].isalpha():
        return tr("Give the number of a floor or a plan's name, as in /floor 2 or /floor grotto")
    elif isinstance(plan := _named(game.content(FloorPlan), typed), FloorPlan):
        game.open_floor(plan.after_floor or min(plan.floors, default=1), floor_plan=plan.id)
    else:
        return str(plan)
    return tr("Back to the test room: /room")


def room(player: Player, text: str) -> str:
    found = _named(player.game.content(RoomGenerator), text.strip() or "base:sandbox")
    if not isinstance(found, RoomGenerator):
        return str(found)
    open_test_room(player.game, found if text.strip() else None)
    return (
        tr("Type it again for another.") if text.strip() else tr("A generator's room: /room NAME")
    )


def _command(name: str, run: Callable[[Player, str], str | None], description: str) -> ChatCommand:
    return ChatCommand(name, run=run, description=description, admin=True, mode="sandbox")


COMMANDS = (
    _command("spawn", spawn, "Puts ID [COUNT] where you aim."),
    _command("give", give, "Hands you ID, or some COINS."),
    _command("god", god, "You lose no health."),
    _command("kill", kill, "Kills every enemy here."),
    _command("floor", floor, "Goes to floor N, or to a PLAN."),
    _command("room", room, "Tries a GENERATOR, or comes back."),
    _command("pause", lambda player, _: toggle_pause(player), "Also F5."),
    _command("step", lambda player, _: step(player), "One tick. Also F6."),
)
