"""Turns entry points into a registry. A plugin is taken whole or not at all.

Plugins are read one at a time: those of this distribution first, then the others, each group by
name. References are resolved once all are read, so the order matters only for who keeps an id.
"""

import importlib.metadata
from collections.abc import Callable, Collection, Mapping
from typing import Any

import pluggy

from torchfall import api
from torchfall.api import hooks
from torchfall.content.assembly import Pack, Refused, assemble
from torchfall.content.assets import files_in
from torchfall.content.registry import KINDS, PluginReport, Registry
from torchfall.content.validation import checked
from torchfall.errors import Mistake, unknown

Loaders = Mapping[str, Callable[[], object]]
"""For each plugin's name, a function that imports it."""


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


def _read(name: str, module: object) -> Pack:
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
    plugin = Pack(name, space, manifest.requires, package.partition(".")[0])
    for kind_name, kind in KINDS.items():
        for each in _results(getattr(manager.hook, f"torchfall_{kind_name}"), kind):
            plugin.define(each)
    plugin.changes = [(each, "") for each in _results(manager.hook.torchfall_changes, api.Change)]
    plugin.setups = [hook.function for hook in manager.hook.torchfall_setup.get_hookimpls()]
    if folder := manifest.assets:
        if not folder.is_dir():
            raise Mistake(f"its assets folder {folder} does not exist")
        plugin.add_assets(files_in(folder))
    return plugin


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
            registry = assemble(plugins)
        except Refused as refusal:
            plugins.remove(refusal.pack)
            reports[refusal.source] = PluginReport(refusal.source, "failed", str(refusal))
        else:
            registry.plugins, registry.packs = list(reports.values()), plugins
            return registry
