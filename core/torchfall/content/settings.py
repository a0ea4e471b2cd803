"""The settings of mods and plugins: how one is declared, and which value it then has."""

import contextlib
import re
from collections.abc import Iterable, Mapping
from typing import Annotated, Any

from msgspec import Struct

from torchfall.api import PluginSetting
from torchfall.api.fields import LARGEST, about
from torchfall.content.reports import Setting, Value
from torchfall.errors import Mistake, unknown
from torchfall.text import field_name, shortened

LONGEST_VALUE, MOST_CHOICES, MOST_SETTINGS = 200, 64, 64


class SettingFields(Struct, kw_only=True):
    """What a mod says of one of its settings."""

    default: Annotated[Any, about("True or false, a number, or text. 1 is whole; 1.0 is not.")]
    description: Annotated[str, about("A line for the host.")] = ""
    min: Annotated[float, about("The least that a number may be.")] = -LARGEST
    max: Annotated[float, about("The most that a number may be.")] = LARGEST
    choices: Annotated[tuple[str, ...], about("All that a text may be.")] = ()


def misfit(setting: Setting, value: object) -> str:
    """What the value should have been, or nothing if it will do."""
    default = setting.default
    if isinstance(default, bool):
        return "" if isinstance(value, bool) else "true or false"
    if isinstance(default, str):
        if setting.choices:
            return "" if value in setting.choices else f"one of {', '.join(setting.choices)}"
        fits = isinstance(value, str) and value == shortened(value, LONGEST_VALUE)
        return "" if fits else f"a line of at most {LONGEST_VALUE} characters"
    kinds = (int,) if isinstance(default, int) else (int, float)
    if (
        isinstance(value, int | float)
        and type(value) in kinds
        and setting.min <= value <= setting.max
    ):
        return ""
    return f"a {'whole ' * (len(kinds) == 1)}number from {setting.min:.10g} to {setting.max:.10g}"


def allowed_values(setting: Setting) -> str:
    """In words, such as `true or false`."""
    return misfit(setting, None)


def declare_setting(name: str, spec: SettingFields, chosen: dict[str, Value]) -> Setting:
    """A chosen value that does not fit is passed over, and reported with the mod's state."""
    if not re.fullmatch(r"\w{1,40}", name):
        raise Mistake("a setting's name is up to 40 letters, digits and `_`")
    if not isinstance(spec.default, Value) or len(spec.choices) > MOST_CHOICES:
        raise Mistake(f"{name} needs a plain default, and at most {MOST_CHOICES} choices")
    choices = tuple(shortened(choice, LONGEST_VALUE) for choice in spec.choices)
    description = shortened(spec.description)
    setting = Setting(name, spec.default, spec.default, description, spec.min, spec.max, choices)
    if wanted := misfit(setting, spec.default):
        raise Mistake(f"the default of {name} must be {wanted}")
    if name in chosen and not misfit(setting, chosen[name]):
        setting.value = chosen[name]
    return setting


def plugin_settings(
    declared: Iterable[PluginSetting], chosen: Mapping[str, Value]
) -> list[Setting]:
    """Each with its chosen value, if that fits. `chosen` has its names in lower case."""
    settings: dict[str, Setting] = {}
    for each in declared:
        if (key := field_name(each.name)) in settings:
            raise Mistake(f"it has two settings called {each.name}")
        fields = SettingFields(**{n: getattr(each, n) for n in SettingFields.__struct_fields__})
        own = {each.name: chosen[key]} if key in chosen else {}
        settings[key] = declare_setting(each.name, fields, own)
    if len(settings) > MOST_SETTINGS:
        raise Mistake(f"a plugin may have at most {MOST_SETTINGS} settings")
    return list(settings.values())


def passed_over(settings: Iterable[Setting], chosen: Mapping[str, Value]) -> list[str]:
    """Why chosen values of a plugin's are not used."""
    declared, lines = {field_name(each.name): each for each in settings}, []
    for key, value in chosen.items():
        if key not in declared:
            lines.append(str(unknown("setting", key, declared)))
        elif wanted := misfit(declared[key], value):
            lines.append(f"the setting {key} must be {wanted}, so its default is used")
    return lines


class SettingValues(dict[str, Value]):
    """A plugin's settings as its hooks get them. A misspelt name is a mistake."""

    def __missing__(self, name: str) -> Value:
        raise unknown("setting", name, self)


def typed_value(setting: Setting, text: str) -> Value:
    """What a person has typed for a setting."""
    value: Value = text.strip()
    if isinstance(setting.default, bool):
        value = {"true": True, "on": True, "false": False, "off": False}.get(
            text.strip().lower(), text
        )
    elif not isinstance(setting.default, str):
        with contextlib.suppress(ValueError):
            value = type(setting.default)(text)
    if wanted := misfit(setting, value):
        raise Mistake(f"{setting.name} must be {wanted}")
    return value
