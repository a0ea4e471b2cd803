"""What a plugin's own `torchfall` command gets, through `click.pass_obj`."""

from collections.abc import Mapping
from typing import Any, Protocol

from torchfall.api.game import AnyContent


class CommandContext(Protocol):
    """The game, as seen from the command line."""

    def content(self, kind: type[AnyContent], tag: str = "") -> list[AnyContent]:
        """Every definition of a kind that the plugins and mods bring, or those with a tag."""

    def play(
        self, mode: str, *, seed: int | None = None, hero_class: str = "",
        options: Mapping[str, Any] | None = None,
    ) -> None:  # fmt: skip
        """Open the window on a solo run, until it is closed. `options`, which must fit JSON,
        become `game.options`.
        """
