"""What is said of a mod: on the Mods screen, by `torchfall mod list`, and to a game's host."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

Value = bool | int | float | str
State = Literal["on", "off", "outdated", "failed", "stopped", "skipped"]
"""`outdated`: an older version runs, since the newest does not load. `stopped`: it passed a limit.
`skipped`: it lacks a mod that it needs, or conflicts with one."""
_Text = Annotated[str, Meta(max_length=400)]


class Setting(Struct):
    """One setting of a mod: its value, default and range."""

    name: _Text
    value: Value
    default: Value
    description: _Text
    min: float
    max: float
    choices: tuple[_Text, ...]

    @property
    def label(self) -> str:
        return self.name.replace("_", " ").capitalize()

    @property
    def texts(self) -> tuple[str, ...]:
        """What the Mods screen shows of it, for translators."""
        return self.label, self.description, *self.choices


class ModReport(Struct):
    """One mod's state, errors, warnings and settings."""

    name: _Text
    version: _Text
    description: _Text
    path: _Text
    enabled: bool
    state: State
    errors: list[_Text]
    warnings: list[_Text]
    settings: list[Setting]
