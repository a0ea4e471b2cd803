"""`api.Window`."""

from typing import Any

from torchfall import api
from torchfall.engine import windows
from torchfall.engine.state import World
from torchfall.engine.window_state import ShownWindow
from torchfall.errors import Mistake


class WindowHandle(api.Window):
    """A window, with the API's methods. Once it is closed, changing it does nothing."""

    def __init__(self, world: World, window: ShownWindow) -> None:
        self._world, self._window = world, window

    @property
    def is_open(self) -> bool:
        return windows.is_open(self._world, self._window)

    def set(self, id: str, **fields: Any) -> None:
        given = {name: value for name, value in fields.items() if value is not None}
        windows.change(self._world, self._window, windows.widget_named(self._window, id), given)

    def value(self, id: str) -> Any:
        if (value := getattr(windows.widget_named(self._window, id), "value", None)) is None:
            raise Mistake(f"the widget {id!r} is of a kind that has no value")
        return value

    def close(self) -> None:
        windows.close(self._world, self._window)
