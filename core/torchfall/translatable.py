"""Text for players that keeps its template and its arguments, so that each client can translate it.

A `Translatable` is a `str` whose value is the English text. So it is compared, logged and stored as
that, and only what draws it needs to know more. `+` and `joined` keep the parts translatable; an
f-string, `join` or any other method of `str` gives plain English.
"""

import re
from collections.abc import Iterable, Mapping
from typing import Self

PLACEHOLDER = re.compile(r"\{(\w+)\}")
LONGEST_FILLED = 4096
Argument = str | int


def filled(template: str, arguments: Mapping[str, object]) -> str:
    """Braces that name no argument stay as they are."""
    if not arguments:
        return template
    return PLACEHOLDER.sub(lambda found: f"{arguments.get(found[1], found[0])}", template)


def english(text: object) -> str:
    """As a plain `str`. It is also the `enc_hook` for msgspec, which takes no subclass."""
    if not isinstance(text, str):
        raise TypeError(f"Encoding objects of type {type(text).__name__} is unsupported")
    return str.__str__(text)


class Translatable(str):
    """With a `plural`, the argument `n` chooses the form. `domain` is the mod that it is from."""

    __slots__ = "arguments", "domain", "plural", "template"
    arguments: Mapping[str, Argument]
    domain: str
    plural: str
    template: str

    def __new__(
        cls,
        template: str,
        arguments: Mapping[str, Argument] | None = None,
        plural: str = "",
        domain: str = "",
    ) -> Self:
        arguments = arguments or {}
        form = plural if plural and arguments.get("n") != 1 else template
        self = super().__new__(cls, filled(form, arguments))
        self.template, self.arguments = english(template), arguments
        self.plural, self.domain = plural, domain
        return self

    def __str__(self) -> str:
        return self

    def __add__(self, other: str) -> str:
        return joined("", (self, other)) if other else self

    def __radd__(self, other: str) -> str:
        return joined("", (other, self)) if other else self

    def __mul__(self, count: int) -> str:  # type: ignore[override]
        return self if count == 1 else english(self) * count

    def given(self, arguments: Mapping[str, object]) -> "Translatable":
        """The same template, with these arguments too."""
        return Translatable(
            self.template, {**self.arguments, **as_arguments(arguments)}, self.plural, self.domain
        )


def as_arguments(values: Mapping[str, object]) -> dict[str, Argument]:
    def argument(value: object) -> Argument:
        if isinstance(value, str) or (type(value) is int and abs(value) < 2**63):
            return value
        return f"{value:.10g}" if isinstance(value, float) else str(value)

    return {name: argument(value) for name, value in values.items()}


def tr(template: str, /, **arguments: object) -> str:
    """A text that each player reads in their own language: `tr("{name} has left", name=name)`."""
    if isinstance(template, Translatable):
        return template.given(arguments) if arguments else template
    return Translatable(template, as_arguments(arguments)) if template else ""


def trn(singular: str, plural: str, n: int, /, **arguments: object) -> str:
    """As `tr`, in the form that suits a count: `trn("{n} coin", "{n} coins", 3)`."""
    return Translatable(singular, as_arguments(arguments) | {"n": int(n)}, plural)


def joined(separator: str, parts: Iterable[str]) -> str:
    """As `separator.join(parts)`, but each part stays translatable."""
    parts = list(parts)
    if len(parts) == 1:
        return parts[0]
    if not any(isinstance(part, Translatable) for part in parts):
        return separator.join(parts)
    arguments = {str(index): part for index, part in enumerate(parts)}
    return Translatable(separator.join(f"{{{name}}}" for name in arguments), arguments)
