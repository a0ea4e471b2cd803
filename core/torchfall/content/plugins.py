"""Turns entry points into a registry. A plugin is taken whole or not at all.

Plugins are read one at a time: those of this distribution first, then the others, each group by
name. References are resolved once all are read, so the order matters only for who keeps an id.
"""

import importlib.metadata
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

import msgspec
import pluggy

from torchfall import api
from torchfall.api import hooks
from torchfall.content.assets import Asset, read_sounds, read_sprites
from torchfall.content.registry import KINDS, PluginReport, Registry
from torchfall.content.validation import Reference, checked, checked_definition, qualified
from torchfall.errors import Mistake, unknown

Loaders = Mapping[str, Callable[[], object]]
"""For each plugin's name, a function that imports it."""


@dataclass
class _Plugin:
    name: str
    package: str
    manifest: api.Manifest
    definitions: list[api.Content] = field(default_factory=list)
    references: list[Reference] = field(default_factory=list)
    changes: list[api.Change] = field(default_factory=list)
    setups: list[Callable[[api.Game], object]] = field(default_factory=list)
    sprites: dict[str, Asset] = field(default_factory=dict)
    sounds: dict[str, Asset] = field(default_factory=dict)


class _Refused(Exception):
    def __init__(self, plugin: _Plugin, reason: object) -> None:
        super().__init__(str(reason))
        self.plugin = plugin


def installed_plugins() -> Loaders:
    points = sorted(
        importlib.metadata.entry_points(group="torchfall"),
        key=lambda point: (point.dist is None or point.dist.name != "torchfall", point.name),
    )
    loaders: dict[str, Callable[[], object]] = {}
    for point in points:
        loaders[point.name if point.name not in loaders else point.module] = point.load
    return loaders


def _results(hook: Any, kind: type) -> list[Any]:
    given = [each for result in hook() for each in result]
    for each in given:
        if not isinstance(each, kind):
            raise Mistake(f"{hook.name} gave {type(each).__name__}, not {kind.__name__}")
    return given


def _read(name: str, module: object) -> _Plugin:
    manager = pluggy.PluginManager("torchfall")
    manager.add_hookspecs(hooks)
    manager.register(module, name)
    known = [hook for hook in dir(hooks) if hook.startswith("torchfall_")]
    for caller in manager.get_hookcallers(module) or []:
        if caller.name not in known:
            raise unknown("hook", caller.name, known)
    manifest = checked(next(iter(manager.hook.torchfall_manifest()), api.Manifest()), "", name, [])
    if manifest.api > api.API_VERSION:
        raise Mistake(f"it needs API version {manifest.api}; this game has {api.API_VERSION}")
    space = manifest.namespace or name
    package = str(getattr(module, "__module__", None) or getattr(module, "__name__", name))
    plugin = _Plugin(
        name, package.partition(".")[0], msgspec.structs.replace(manifest, namespace=space)
    )
    for kind_name, kind in KINDS.items():
        for each in _results(getattr(manager.hook, f"torchfall_{kind_name}"), kind):
            plugin.definitions.append(checked_definition(each, space, plugin.references))
    plugin.changes = _results(manager.hook.torchfall_changes, api.Change)
    plugin.setups = [hook.function for hook in manager.hook.torchfall_setup.get_hookimpls()]
    if folder := manifest.assets:
        if not folder.is_dir():
            raise Mistake(f"its assets folder {folder} does not exist")
        plugin.sprites = {qualified(n, space): each for n, each in read_sprites(folder).items()}
        plugin.sounds = {qualified(n, space): each for n, each in read_sounds(folder).items()}
    return plugin


def _key(definition: api.Content) -> tuple[str, str]:
    return "things" if isinstance(definition, api.Thing) else definition.kind, definition.id


def _claim(plugin: _Plugin, taken: dict[Any, Any], entries: Iterable[tuple[Any, Any]]) -> None:
    for key, entry in entries:
        if key in taken:
            raise _Refused(plugin, f"the id {getattr(entry, 'id', key)!r} is already taken")
        taken[key] = entry


def _apply(
    change: api.Change, plugin: _Plugin, definitions: dict[Any, api.Content], found: list[Reference]
) -> None:
    targets = {each.id: each for each in definitions.values() if each.kind == change.kind}
    if change.id not in targets:
        raise unknown(f"id among {change.kind}:", change.id, targets)
    target = targets[change.id]
    changeable = set(target.__struct_fields__) - {"id"}
    for name in change.fields.keys() - changeable:
        raise unknown(f"field of {change.id}:", name, changeable)
    changed = msgspec.structs.replace(target, **change.fields)
    definitions[_key(target)] = checked_definition(changed, plugin.manifest.namespace, found)


def _assemble(plugins: list[_Plugin]) -> Registry:
    definitions: dict[tuple[str, str], api.Content] = {}
    sprites: dict[str, Asset] = {}
    sounds: dict[str, Asset] = {}
    references = {plugin.name: list(plugin.references) for plugin in plugins}
    for plugin in plugins:
        for missing in set(plugin.manifest.requires) - references.keys():
            raise _Refused(plugin, f"it needs the plugin {missing!r}, which is not loaded")
        _claim(plugin, definitions, ((_key(each), each) for each in plugin.definitions))
        _claim(plugin, sprites, plugin.sprites.items())
        _claim(plugin, sounds, plugin.sounds.items())
    for plugin in plugins:
        try:
            for change in plugin.changes:
                _apply(change, plugin, definitions, references[plugin.name])
        except Mistake as error:
            raise _Refused(plugin, error) from None
    registry = Registry(definitions.values(), sprites, sounds)
    for plugin in plugins:
        for kind, name, where in references[plugin.name]:
            if name not in registry[kind]:
                raise _Refused(
                    plugin, f"{where}: {unknown(registry[kind].what, name, registry[kind])}"
                )
        registry.setups += plugin.setups
        registry.packages[plugin.package] = plugin.name
    return registry


def load_content(loaders: Loaders | None = None, disabled: Collection[str] = ()) -> Registry:
    """Load the installed plugins, or the given ones. Those that fail are reported, not raised."""
    loaders = installed_plugins() if loaders is None else loaders
    reports = {
        name: PluginReport(name, "disabled" if name in disabled else "loaded") for name in loaders
    }
    plugins = []
    for name, load in loaders.items():
        try:
            if name not in disabled:
                plugins.append(_read(name, load()))
        except (Exception, SystemExit) as error:
            reason = (
                str(error) if isinstance(error, Mistake) else f"{type(error).__name__}: {error}"
            )
            reports[name] = PluginReport(name, "failed", reason)
    while True:
        try:
            registry = _assemble(plugins)
        except _Refused as refusal:
            plugins.remove(refusal.plugin)
            reports[refusal.plugin.name] = PluginReport(refusal.plugin.name, "failed", str(refusal))
        else:
            registry.plugins = list(reports.values())
            return registry
