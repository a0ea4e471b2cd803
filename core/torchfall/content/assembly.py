"""Puts what plugins and mods bring into one registry, or names the one that does not fit."""

import hashlib
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import msgspec

from torchfall import api
from torchfall.api.stats import CORE_STATS
from torchfall.content import catalogs
from torchfall.content.assets import Asset
from torchfall.content.lookup import RegistryLookup
from torchfall.content.pack import Keys, Pack, Reference, core_pack
from torchfall.content.registry import KINDS, AnyContent, Registry
from torchfall.content.validation import checked_definition, id_among, keys_of, qualified
from torchfall.errors import Mistake, ScriptError, described, unknown
from torchfall.text_files import MistakeAt, decoded
from torchfall.toml_lines import toml_line

SERVER_COMMANDS = (
    "status", "say", "kick", "ban", "unban", "start", "save", "resume", "end", "mods", "reload",
    "profile", "lua", "stop",
)  # fmt: skip
NEEDS_REQUIRING = " (if it is another mod's, name that mod under [requires] in mod.toml)"
MOST_LEFT_OUT = 100
Definitions = dict[tuple[str, str], api.Content]


class PackRefused(ScriptError):
    """A plugin or mod does not fit with the others, and is left out whole."""

    def __init__(self, pack: Pack, line: str, reason: object, keys: Keys = ()) -> None:
        super().__init__(pack.name, pack.field_line(line, keys), str(reason))
        self.pack = pack


class HandlerList(tuple[Callable[..., object], ...]):
    """The handlers that one definition has for one event, once changes have added to its own."""

    def __call__(self, *arguments: object) -> None:
        for handler in self:
            handler(*arguments)

    @staticmethod
    def of(handler: Callable[..., object] | None) -> tuple[Callable[..., object], ...]:
        return handler if isinstance(handler, HandlerList) else (handler,) if handler else ()


def _key(definition: api.Content) -> tuple[str, str]:
    return "things" if isinstance(definition, api.Thing) else definition.kind, definition.id


def _claim(
    pack: Pack, what: str, taken: dict[str, Any], entries: Iterable[tuple[str, Any]]
) -> None:
    for name, entry in entries:
        if name in taken:
            raise PackRefused(pack, "", f"the {what} {name!r} is already taken")
        taken[name] = entry


def _merged(target: Any, name: str, value: Any) -> Any:
    if name == "on" and isinstance(value, dict):
        joined = {e: HandlerList((*HandlerList.of(target.on.get(e)), value[e])) for e in value}
        return target.on | joined if all(map(callable, value.values())) else value
    if name == "components" and isinstance(value, tuple | list):
        replaced = set(map(type, value))
        return (*(part for part in target.components if type(part) not in replaced), *value)
    return value


def _apply(change: api.Change, pack: Pack, definitions: Definitions) -> list[Reference]:
    if change.kind not in KINDS:
        raise unknown("kind", change.kind, KINDS)
    targets = {each.id: each for each in definitions.values() if each.kind == change.kind}
    if (target := targets.get(id_among(change.kind, change.id, pack.namespace))) is None:
        raise unknown(f"id among {change.kind}:", change.id, targets)
    found: list[Reference] = []
    definitions[_key(target)] = changed(target, change, pack.namespace, found)
    return found


def changed(
    target: AnyContent, change: api.Change, namespace: str, references: list[Reference]
) -> AnyContent:
    """A checked copy. What it refers to is added to `references`."""
    changeable = set(target.__struct_fields__) - {"id"}
    for name in change.fields.keys() - changeable:
        raise unknown(f"field of {change.id}:", name, changeable)
    fields = {name: _merged(target, name, value) for name, value in change.fields.items()}
    return checked_definition(msgspec.structs.replace(target, **fields), namespace, references)


def _conflicts(packs: Sequence[Pack]) -> list[tuple[str, str]]:
    changers: dict[tuple[str, str], list[str]] = {}
    for pack in packs:
        for change, _ in pack.changes:
            names = [name for name in change.fields if name not in ("on", "components")]
            names += [type(part).__name__ for part in change.fields.get("components", ())]
            for name in names:
                what = f"the {name} of {qualified(change.id, pack.namespace)}"
                changers.setdefault((change.kind, what), []).append(pack.name)
    return [
        (name, f"{' and '.join(names)} each change {what}; the value from {names[-1]} is used")
        for (_, what), listed in changers.items()
        if len(names := list(dict.fromkeys(listed))) > 1
        for name in names
    ]


def _shadowed(packs: Sequence[Pack]) -> list[tuple[str, str]]:
    """Of chat commands with one name, the server's own or else the last one answers to it."""
    commands = [
        (pack.name, each, each.id.partition(":")[2].lower())
        for pack in packs
        for each, _ in pack.definitions
        if isinstance(each, api.ChatCommand)
    ]
    winners = {(word, each.mode): name for name, each, word in commands}
    return [
        (name, f"/{word} is {winner}'s, so {name}'s is typed as /{each.id}")
        for name, each, word in commands
        if (winner := "the server" if word in SERVER_COMMANDS else winners[word, each.mode]) != name
    ]


def _check_custom(pack: Pack, registry: Registry) -> None:
    for each, line in pack.definitions:
        if isinstance(each, api.Custom):
            try:
                each.check(RegistryLookup(registry))
            except Exception as error:
                if isinstance(error, MistakeAt) and line in pack.files:
                    line += f":{toml_line(decoded(line, pack.files[line]), error.keys) or 1}"
                raise PackRefused(pack, line, described(error)) from None


def _translations(packs: Sequence[Pack]) -> dict[str, Asset]:
    """The server only passes them on. Clients and `mod check` read them."""
    return {
        f"{pack.namespace}:{code}": Asset(data, hashlib.sha256(data).hexdigest(), ".po", path=path)
        for pack in packs
        for code, path in catalogs.catalog_paths(pack.files)
        if len(data := pack.files[path]) <= catalogs.MOST_BYTES
    }


def assemble(packs: Sequence[Pack], before: Registry | None = None) -> Registry:
    """The order decides who keeps an id, and whose change counts."""
    definitions: Definitions = {_key(each): each for each in CORE_STATS}
    sprites: dict[str, Asset] = {}
    sounds: dict[str, Asset] = {}
    core, folders = core_pack(), dict.fromkeys(("sprites", "sounds", "content", "tests", "locale"))
    references = {pack.name: list(pack.references) for pack in packs}
    for pack in packs:
        for missing in set(pack.requires) - references.keys():
            raise PackRefused(pack, "", f"it needs the plugin {missing!r}, which is not loaded")
        for each, line in pack.definitions:
            if _key(each) in definitions:
                raise PackRefused(pack, line, f"the id {each.id!r} is already taken")
            definitions[_key(each)] = each
        _claim(pack, "id", sprites, pack.sprites.items())
        _claim(pack, "id", sounds, pack.sounds.items())
        _claim(pack, "component name", core.components, pack.components.items())
        _claim(pack, "event name", core.events, pack.events.items())
        _claim(pack, "folder", folders, ((each.folder, each) for each in pack.formats))
    for pack in packs:
        for change, line in pack.changes:
            try:
                found = _apply(change, pack, definitions)
            except Mistake as error:
                raise PackRefused(pack, line, error, keys_of(error)) from None
            references[pack.name] += [reference._replace(line=line) for reference in found]
    registry = Registry(definitions.values(), sprites, sounds, before, _translations(packs))
    registry.components, registry.events = core.components, core.events
    namespaces = {pack.namespace for pack in packs}
    for pack in packs:
        left_out = registry.left_out[pack.name] = []
        for kind, name, where, line, may_be_unknown, keys in dict.fromkeys(references[pack.name]):
            if name not in (known := registry[kind]) and (
                len(left_out) < MOST_LEFT_OUT or not may_be_unknown
            ):
                hint = "" if name.partition(":")[0] in namespaces else NEEDS_REQUIRING
                reason = f"{unknown(known.what, name, known)}{hint}"
                if not may_be_unknown:
                    raise PackRefused(pack, line, f"{where}: {reason}", keys)
                if (warning := f"{line}: left out: {reason}") not in left_out:
                    left_out.append(warning)
        left_out.sort(key=lambda text: "did you mean" not in text)
        _check_custom(pack, registry)
        registry.setups += pack.setups
        if pack.package:
            registry.packages[pack.package] = pack.name
    registry.conflicts = _conflicts(packs) + _shadowed(packs)
    return registry
