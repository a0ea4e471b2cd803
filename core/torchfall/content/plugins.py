"""Turns entry points into a registry. A plugin is taken whole or not at all.

Plugins are read one at a time: those of this distribution first, then the others, each group by
name. References are resolved once all are read, so the order matters only for who keeps an id.
"""

import contextlib
import functools
import importlib.metadata
import inspect
import logging
import typing
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from pathlib import Path
from types import MappingProxyType
from typing import Any

import click
import pluggy

from torchfall import api
from torchfall.api import hooks
from torchfall.content.assembly import PackRefused, assemble
from torchfall.content.assets import files_in
from torchfall.content.data import formats_of, read_data
from torchfall.content.pack import Pack
from torchfall.content.plugin_choices import (
    NO_SETTINGS,
    ChosenSettings,
    disabled_plugins,
    merged,
    stored_settings,
)
from torchfall.content.registry import KINDS, PluginReport, Registry
from torchfall.content.reports import Setting, Value
from torchfall.content.reuse import original
from torchfall.content.settings import SettingValues, passed_over, plugin_settings
from torchfall.content.validation import add_definition, checked
from torchfall.errors import Mistake, described, last_line_in, unknown
from torchfall.text import shortened, snake_case

log = logging.getLogger(__name__)

Loaders = Mapping[str, Callable[[], object]]
"""For each plugin's name, a function that imports it."""
HOOKS: dict[str, Callable[..., Any]] = {
    name: hook for name, hook in vars(hooks).items() if name.startswith("torchfall_")
}
BEFORE_SETTINGS = "torchfall_manifest", "torchfall_settings"
"""The hooks that cannot take `settings`."""


def is_built_in(point: importlib.metadata.EntryPoint) -> bool:
    return point.dist is not None and point.dist.name == "torchfall"


def entry_points() -> dict[str, importlib.metadata.EntryPoint]:
    """In the order of loading. Of two with one name, the later goes by its module's."""
    found = importlib.metadata.entry_points(group="torchfall")
    points: dict[str, importlib.metadata.EntryPoint] = {}
    for point in sorted(found, key=lambda point: (not is_built_in(point), point.name)):
        points[point.name if point.name not in points else point.module] = point
    return points


def installed_plugins() -> Loaders:
    return {name: point.load for name, point in entry_points().items()}


def _registered(name: str, module: object) -> Any:
    manager = pluggy.PluginManager("torchfall")
    manager.add_hookspecs(hooks)
    for hook in HOOKS.keys() - BEFORE_SETTINGS:
        getattr(manager.hook, hook).spec.argnames += ("settings",)
    try:
        manager.register(module, name)
    except pluggy.PluginValidationError as error:
        raise Mistake(f"a hook has a wrong signature. {error}") from None
    marked = [caller.name for caller in manager.get_hookcallers(module) or []]
    for hook in marked:
        if hook not in HOOKS:
            raise unknown("hook", hook, HOOKS)
        wanted = list(inspect.signature(HOOKS[hook]).parameters)
        for each in getattr(manager.hook, hook).get_hookimpls():
            if list(each.argnames) not in (wanted, [*wanted, "settings"]):
                raise Mistake(f"a hook has a wrong signature: write {hook}({', '.join(wanted)})")
    for hook in HOOKS:
        if hook not in marked and hasattr(module, hook):
            raise Mistake(f"{hook} needs @hookimpl above it")
    if not marked:
        raise Mistake("it has no hook: mark a function such as torchfall_enemies with @hookimpl")
    return manager.hook


def _results(
    settings: api.Settings, hook: Any, kind: Any, *, classes: bool = False, **arguments: object
) -> list[Any]:
    results = hook(settings=settings, **arguments)
    for result in results:
        if not isinstance(result, Iterable):
            raise Mistake(f"{hook.name} must give a list, not one {type(result).__name__}")
    given = [each for result in results for each in result]
    for each in given:
        if not (
            isinstance(each, type) and issubclass(each, kind) if classes else isinstance(each, kind)
        ):
            name = getattr(kind, "__name__", "a definition or a Change")
            wanted = f"a subclass of {name}" if classes else name
            raise Mistake(f"{hook.name} gave {type(each).__name__}, not {wanted}")
    return given


def _settings(hook: Any, chosen: Mapping[str, Value]) -> list[Setting]:
    declared = _results({}, hook.torchfall_settings, api.PluginSetting)
    return plugin_settings((checked(each, "", str(each.name), []) for each in declared), chosen)


def _setup(given: pluggy.HookImpl, settings: api.Settings) -> Callable[..., object]:
    if "settings" not in given.argnames:
        return given.function
    return functools.wraps(given.function)(lambda game: given.function(game, settings))


def _extend(plugin: Pack, hook: Any, settings: api.Settings) -> None:
    """What a plugin brings besides definitions."""
    results = functools.partial(_results, settings)
    plugin.keywords = [
        checked(each, plugin.namespace, "Keyword", plugin.references)
        for each in results(hook.torchfall_keywords, api.Keyword)
    ]
    plugin.changes = [(each, "") for each in results(hook.torchfall_changes, api.Change)]
    plugin.setups = [_setup(each, settings) for each in hook.torchfall_setup.get_hookimpls()]
    plugin.derive = functools.partial(results, hook.torchfall_derived, api.Content | api.Change)
    plugin.commands = results(hook.torchfall_commands, click.Command)
    formats = results(hook.torchfall_file_formats, api.FileFormat)
    plugin.formats = [checked(each, "", "FileFormat", []) for each in formats]
    components = results(hook.torchfall_components, api.Component, classes=True)
    plugin.components = {snake_case(each.__name__): each for each in components}
    events = results(hook.torchfall_events, api.Event, classes=True)
    plugin.events = {snake_case(each.__name__): each for each in events}
    functions = results(hook.torchfall_lua_functions, Callable)
    plugin.lua_functions = {each.__name__: each for each in functions}
    for each in (*components, *events, *functions):
        typing.get_type_hints(each, localns=vars(api))  # so that a wrong one fails now


def _read(name: str, module: object, chosen: Mapping[str, Value]) -> Pack:
    hook = _registered(name, module)
    manifest = next(iter(hook.torchfall_manifest()), api.Manifest())
    if not isinstance(manifest, api.Manifest):
        raise Mistake(f"torchfall_manifest gave {type(manifest).__name__}, not Manifest")
    manifest = checked(manifest, "", name, [])
    if manifest.api > api.API_VERSION:
        raise Mistake(f"it needs API version {manifest.api}; this game has {api.API_VERSION}")
    package = str(getattr(module, "__module__", None) or getattr(module, "__name__", name))
    plugin = Pack(name, manifest.namespace or name, manifest.requires, package.partition(".")[0])
    plugin.settings = _settings(hook, chosen)
    plugin.warnings += passed_over(plugin.settings, chosen)
    values = MappingProxyType(SettingValues({each.name: each.value for each in plugin.settings}))
    for kind_name, kind in KINDS.items():
        for each in _results(values, getattr(hook, f"torchfall_{kind_name}"), kind):
            add_definition(plugin, each)
    _extend(plugin, hook, values)
    if folder := manifest.assets:
        if not folder.is_dir():
            raise Mistake(f"its assets folder {folder} does not exist")
        plugin.files = files_in(folder, "*/**")
        plugin.add_assets(plugin.files)
    return plugin


def _add_derived(plugin: Pack, plugins: list[Pack]) -> None:
    find = functools.partial(original, plugins, plugin)
    for each in plugin.derive(find=find) if plugin.derive else ():
        if isinstance(each, api.Change):
            plugin.changes.append((each, ""))
        else:
            add_definition(plugin, each)


def settings_of_plugins() -> dict[str, list[Setting]]:
    """Of each installed plugin that is on and has any, with the stored values.

    No other hook is called, so a value with which a plugin fails can still be put right.
    """
    off, chosen, found = disabled_plugins(), stored_settings(), {}
    for name, load in installed_plugins().items():
        if name.lower() not in off:
            with contextlib.suppress(Exception, SystemExit):  # `load_content` reports it
                found[name] = _settings(_registered(name, load()), chosen.get(name.lower(), {}))
    return {name: settings for name, settings in found.items() if settings}


def _why(error: BaseException, package: str) -> str:
    if isinstance(error, SyntaxError) and error.filename:
        return f"{Path(error.filename).name}:{error.lineno}: SyntaxError: {error.msg}"
    where = last_line_in(error, [package])
    return f"{where[1]}: {described(error)}" if where else described(error)


def load_content(
    loaders: Loaders | None = None,
    disabled: Collection[str] = (),
    *,
    debug: bool = False,
    settings: ChosenSettings = NO_SETTINGS,
    known: Collection[Pack] = (),
) -> Registry:
    """Load the given plugins, or the installed ones that the user has not switched off.

    Those that fail are reported. With `debug`, their exceptions go through, now and in a run.
    `settings` count over those that are stored. A plugin whose pack is `known` is not read again.
    """
    off, packages = {name.lower() for name in disabled}, dict[str, str]()
    chosen = merged(stored_settings() if loaders is None else {}, settings)
    if loaders is None:
        loaders, off = installed_plugins(), off | disabled_plugins()
        packages = {name: each.module.partition(".")[0] for name, each in entry_points().items()}
    for name in {name.lower() for name in disabled} - {name.lower() for name in loaders}:
        log.warning("Not disabled: %s", unknown("plugin", name, loaders))
    for name in merged(settings).keys() - {name.lower() for name in loaders}:
        log.warning("Settings not used: %s", unknown("plugin", name, loaders))
    reports = {n: PluginReport(n, "disabled" if n.lower() in off else "loaded") for n in loaders}
    plugins: dict[str, Pack] = {}

    @contextlib.contextmanager
    def on_trial(name: str) -> Iterator[None]:
        try:
            yield
        except (Exception, SystemExit) as error:
            if debug:
                raise
            plugins.pop(name, None)
            reports[name] = PluginReport(name, "failed", _why(error, packages.get(name, "")))

    ready = {pack.name: pack for pack in known}
    for name, load in loaders.items():
        if name.lower() not in off:
            with on_trial(name):
                plugins[name] = ready.get(name) or _read(name, load(), chosen.get(name.lower(), {}))
    formats = formats_of(plugins.values())
    for name in [name for name in plugins if name not in ready]:
        with on_trial(name):
            read_data(plugins[name], plugins[name].files, formats)
    for name in [name for name in plugins if name not in ready]:
        with on_trial(name):
            _add_derived(plugins[name], list(plugins.values()))
    while True:
        try:
            registry = assemble(list(plugins.values()))
        except PackRefused as refusal:
            del plugins[refusal.source]
            reports[refusal.source] = PluginReport(refusal.source, "failed", str(refusal))
        else:
            registry.plugins, registry.packs = list(reports.values()), list(plugins.values())
            registry.debug = debug
            return registry


def warn_of_failures(registry: Registry) -> None:
    for plugin in registry.plugins:
        if plugin.error:
            log.warning("The plugin %s failed: %s", plugin.name, shortened(plugin.error, 1000))
    for pack in registry.packs:
        for line in (*registry.left_out.get(pack.name, ()), *pack.warnings):
            log.warning("The plugin %s, %s", pack.name, shortened(line, 1000))
