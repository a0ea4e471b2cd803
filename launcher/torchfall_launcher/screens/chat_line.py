"""The line on which chat and commands are typed during a run."""

from collections import deque

from torchfall.client.client import Seat
from torchfall.protocol import messages
from torchfall_launcher.app import App
from torchfall_launcher.ui.canvas import Rect

KEPT_LINES = 50


class ChatLine:
    """A text entry for chat, with a history. `draft` is None while it is closed."""

    def __init__(self, app: App, client: Seat) -> None:
        self._app, self._client = app, client
        self.draft: str | None = None
        self._sent: deque[str] = deque(maxlen=KEPT_LINES)
        self._back = 0
        """How many sent lines the arrows have gone back."""

    def open(self, start: str = "") -> None:
        ui = self._app.ui
        self.draft, self._back, ui.focus = start, 0, "chat"
        ui.editor.take_up("chat", start, messages.MAX_CHAT)
        ui.wants_keyboard = self._app.devices.hands == "pad"

    def draw(self, area: Rect) -> None:
        ui = self._app.ui
        if self.draft is not None:
            strokes = self._app.devices.strokes
            if step := ("arrow_up" in strokes) - ("arrow_down" in strokes):
                self._back = min(max(self._back + step, 0), len(self._sent))
                self.draft = self._sent[-self._back] if self._back else ""
            self.draft, entered = ui.entry("chat", area, self.draft, messages.MAX_CHAT)
            if entered:
                self._client.send(messages.Say(self.draft))
                self._sent.extend(filter(None, [self.draft]))
            if entered or ui.back:
                self.draft = None
