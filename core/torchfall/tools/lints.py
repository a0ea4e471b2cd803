"""The warnings of `torchfall mod check`: what raises no error, and does not do what was meant."""

import contextlib
from collections.abc import Iterator, Mapping

from torchfall import api
from torchfall.content.registry import Registry
from torchfall.engine.state import Entity
from torchfall.errors import Mistake
from torchfall.lua.mods import Mods
from torchfall.protocol.controls import BURST
from torchfall.text import shortened
from torchfall.tools.headless_run import HeadlessRun
from torchfall.tools.selected_mods import SelectedMods

USUAL_ANIMATIONS = {"", "idle", "move", BURST, "windup", "attack", "death"}
"""The game starts these by itself, and a sprite may do without them."""
WATCHED_TICKS, DISTANCE, WOUND = 300, 56, 0.6


def _meet(first: api.Action | api.ChatCommand, second: api.Action | api.ChatCommand) -> bool:
    """Whether some mode has both."""
    return first is not second and (not first.mode or second.mode in ("", first.mode))


def _taken_keys(registry: Registry, controls: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """An action with `when` or `control` is there only at times, and may share a key on purpose."""
    actions = [each for each in registry.all(api.Action) if not (each.when or each.control)]
    for action in actions:
        for key in filter(None, (*action.keys, action.pad)):
            rivals = [f"the control {controls[key]!r}"] if key in controls else []
            rivals += [
                other.id
                for other in actions
                if _meet(action, other) and key in (*other.keys, other.pad)
            ]
            if rivals:
                yield action.id, f"its key {key!r} also works {' and '.join(rivals)}"


def _hidden_commands(registry: Registry) -> Iterator[tuple[str, str]]:
    """Where one is for a mode and the other for all. Loading warns of those for the same modes."""
    commands = registry.all(api.ChatCommand)
    words = [command.id.partition(":")[2].lower() for command in commands]
    for command, word in zip(commands, words, strict=True):
        for other, others_word in zip(commands, words, strict=True):
            if word == others_word and command.mode != other.mode and _meet(command, other):
                yield command.id, f"/{word} is also {other.id}, and reaches only one of them"


def _missing_animations(mods: Mods, name: str) -> Iterator[tuple[str, str]]:
    """Of the mod's enemies and props, as they are first left alone and then wounded."""
    registry, found = mods.registry, dict[tuple[str, str], None]()

    def note(entity: Entity, animation: str) -> None:
        sprite, hit_box = entity.definition.sprite, entity.get(api.HitBox)
        known = registry["sprites"][sprite].sheet.animations if sprite else ()
        is_meant = animation in USUAL_ANIMATIONS or (hit_box and animation in hit_box.states)
        if known and animation not in known and not is_meant:
            lack = f"its sprite {sprite} has no animation {shortened(animation, 40)!r}"
            found[entity.definition.id, f"{lack}, but {', '.join(known)}"] = None

    actors = [*registry.all(api.Enemy), *registry.all(api.Prop)]
    if own := [actor for actor in actors if actor.id.startswith(f"{name}:")]:
        stage = HeadlessRun(mods)
        stage.world.behaviours.on_animation, player = note, stage.players[0]
        player.invulnerable = True
        for actor in (actor for actor in own if actor.id in mods.registry["things"]):
            stage.clear()
            entity = player.room.spawn(actor.id, player.x + DISTANCE, player.y)
            stage.run(WATCHED_TICKS)
            entity.damage(entity.health * WOUND, source=player)
            stage.run(WATCHED_TICKS)
    return iter(found)


def lint_mods(subjects: SelectedMods, controls: Mapping[str, str]) -> list[tuple[str, str]]:
    """Mods' names, each with a warning. `controls` names the game's own, by default key."""
    with subjects.load() as mods:
        names = [script.name for script in mods.scripts]
        found = [*_taken_keys(mods.registry, controls), *_hidden_commands(mods.registry)]
        for name in names:
            with contextlib.suppress(Mistake):  # the check itself reports that as a fault
                found += _missing_animations(mods, name)
    return [(owner, f"{id}: {text}") for id, text in found if (owner := id.split(":")[0]) in names]
