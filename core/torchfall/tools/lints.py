"""The warnings of `torchfall mod check`: what raises no error, and does not do what was meant."""

from collections.abc import Iterator, Mapping

from torchfall import api
from torchfall.content.registry import Registry
from torchfall.content.validation import id_among
from torchfall.errors import nearest
from torchfall.lua.mods import Mods
from torchfall.lua.script import Script
from torchfall.protocol.controls import BURST
from torchfall.text import shortened
from torchfall.tools.mod_text import ModText
from torchfall.tools.trace import Trace
from torchfall.tools.word_lints import LONGEST_SHOWN, WordLints, lacking_rooms

USUAL_ANIMATIONS = {"", "idle", "move", BURST, "windup", "attack", "death"}
"""The game starts these by itself, and a sprite may do without them."""
ANIMATION_IN_LUA = r"""(?::animate\(|\banimation\s*=)\s*["']([\w -]{1,40})["'](?!\s*\.\.)"""

Buttons = Mapping[str, str]
"""The names of the game's own controls, by their default keys and buttons."""


def _meet(first: api.Action | api.ChatCommand, second: api.Action | api.ChatCommand) -> bool:
    """Whether some mode has both."""
    return first is not second and (not first.mode or second.mode in ("", first.mode))


def _taken_keys(mods: Mods, action: api.Action, buttons: Buttons) -> Iterator[str]:
    """An action with `when` is there only at times, and may share a key on purpose.

    Two mods cannot have meant that, though. One with `control` takes over the game's own keys.
    """
    strangers = set(mods.names) - {action.id.partition(":")[0]}
    others = [
        other
        for other in mods.registry.all(api.Action)
        if _meet(action, other)
        and not other.control
        and (not (action.when or other.when) or other.id.partition(":")[0] in strangers)
    ]
    for key in () if action.control else filter(None, (*action.keys, action.pad)):
        rivals = [f"the control {buttons[key]!r}"] if key in buttons and not action.when else []
        rivals += [other.id for other in others if key in (*other.keys, other.pad)]
        if rivals:
            yield f"its key {key!r} also works {' and '.join(rivals)}"


def _hidden_command(registry: Registry, command: api.ChatCommand) -> Iterator[str]:
    """Where one is for a mode and the other for all. Loading warns of those for the same modes."""
    word = command.id.partition(":")[2].lower()
    for other in registry.all(api.ChatCommand):
        is_namesake = word == other.id.partition(":")[2].lower()
        if is_namesake and command.mode != other.mode and _meet(command, other):
            yield f"/{word} is also {other.id}, and reaches only one of them"


def _meant(name: str | None) -> str:
    return f"; did you mean {name!r}?" if name else ""


def _missing_animations(
    registry: Registry, name: str, text: ModText, trace: Trace
) -> Iterator[str]:
    """Those that were played on a sprite without them, and those in the code that no sprite has."""
    things = registry["things"]
    settled = {*USUAL_ANIMATIONS, *registry.animations}
    settled |= {s for each in things.values() if (box := each.get(api.HitBox)) for s in box.states}
    for id, animation in trace.animations:
        sprite = things[id].sprite if id in things else ""
        known = registry["sprites"][sprite].sheet.animations if sprite else ()
        places = text.places_of(animation)
        is_its_doing = id.startswith(f"{name}:") or places
        if known and animation not in (*known, *USUAL_ANIMATIONS) and is_its_doing:
            settled.add(animation)
            lack = f"its sprite {sprite} has no animation {shortened(animation, LONGEST_SHOWN)!r}"
            hint = _meant(nearest(animation, {*known, *USUAL_ANIMATIONS}))
            yield f"{id}: {lack}, but {', '.join(known)}{hint}" + "".join(
                f" ({p})" for p in places[:1]
            )
    for animation, where in text.find(ANIMATION_IN_LUA, ".lua"):
        if animation not in settled:
            hint = _meant(nearest(animation, registry.animations))
            yield f"no sprite has the animation {animation!r}{hint} ({where})"


def _of_definition(
    mods: Mods, definition: api.Content | None, line: str, trace: Trace, buttons: Buttons
) -> Iterator[str]:
    registry = mods.registry
    match definition:
        case api.Action():
            yield from _taken_keys(mods, definition, buttons)
        case api.ChatCommand():
            yield from _hidden_command(registry, definition)
        case api.FloorPlan():
            yield from (f"{text} ({line})" for text in lacking_rooms(registry, definition, trace))
        case api.Unlock(price=0):
            if not any(each.unlock == definition.id for each in registry.all(api.Achievement)):
                yield f"its price is 0 and no achievement gives it, so nobody can have it ({line})"


def lint_mod(mods: Mods, script: Script, trace: Trace, buttons: Buttons) -> Iterator[str]:
    """The warnings of a mod that has been played, for what it defines and what it changes."""
    registry, text = mods.registry, ModText(script.source)
    touched = {(c.kind, id_among(c.kind, c.id, script.name)): at for c, at in script.pack.changes}
    touched |= {(each.kind, each.id): line for each, line in script.pack.definitions}
    for (kind, id), line in touched.items():
        for warning in _of_definition(mods, registry.lookup(kind, id), line, trace, buttons):
            yield f"{id}: {warning}"
    yield from _missing_animations(registry, script.name, text, trace)
    yield from WordLints(mods, script, text, trace).warnings()
