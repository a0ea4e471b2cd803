"""A person who works in the editor."""

from panda3d.core import ButtonEvent as Event

from support.programs import wait_for
from torchfall_launcher.app import App
from torchfall_launcher.editor.screen import EditorScreen
from torchfall_launcher.screens.routes import ROUTES


class Author:
    """Places on the board are a column and a row from the top left, as the editor shows them."""

    def __init__(self, desk):
        self.desk = desk
        self.size, self.side = (23, 13), 32

    def make(self, what, name):
        self.desk.click(f"new {what}")
        self.desk.type(f"{name}\n")

    def choose(self, widget, search):
        self.desk.click(widget)
        self.desk.type(f"{search}\n")

    def fill_in(self, field, text):
        self.desk.click(f"field {field}")
        self.desk.press("ctrl+a")
        self.desk.type(text)

    def point(self, column, row):
        x, y = wait_for(lambda: self.desk.shown()["widgets"].get("board"), "the board")
        right, down = column - (self.size[0] + 1) / 2, row - (self.size[1] + 1) / 2
        self.desk.point(x + right * self.side, y + down * self.side)
        self.desk.settle()

    def drag(self, *places, button=1):
        self.point(*places[0])
        self.desk.do("mousedown", button)
        self.desk.settle()
        for place in places[1:]:
            self.point(*place)
        self.desk.do("mouseup", button)
        self.desk.settle()

    def tap(self, *places, button=1):
        for place in places:
            self.point(*place)
            self.desk.do("click", button)
            self.desk.settle()


class Offscreen:
    """Stands in for a `Desk`: the real editor, drawn into memory and fed without an X server."""

    def __init__(self, draft):
        self.app, self.draft, self._events = App(ROUTES, offscreen=True), draft, []
        self.screen, poll = EditorScreen(self.app, draft), self.app.devices.poll

        def fed(now):
            poll(now)
            while self._events:
                self.app.devices.feed(*self._events.pop(0))

        self.app.devices.poll, self.app.display.show_frame = fed, lambda: False
        self.point(0, 0)
        self.settle()

    def settle(self):
        for _ in range(2):
            self.screen = self.app.step(self.screen, 0.01)
        self.draft.load()
        self._texts, text = [], self.app.canvas.text
        self.app.canvas.text = lambda line, *a, **k: self._texts.append(line) or text(line, *a, **k)
        self.screen = self.app.step(self.screen, 0.01)
        del self.app.canvas.text

    def shown(self):
        unit, areas = self.app.canvas.unit, self.app.ui.areas
        return {"widgets": {key: [side * unit for side in a.centre] for key, a in areas.items()}}

    def sees(self, words):
        return words in " ".join(self._texts)

    def point(self, x, y):
        self.app.devices.point(x, y)

    def do(self, action, button):
        kinds = {"mousedown": [Event.T_down], "mouseup": [Event.T_up]}
        for kind in kinds.get(action, [Event.T_down, Event.T_up]):
            self._events.append((kind, f"mouse{button}"))

    def click(self, widget):
        self.point(*self.shown()["widgets"][widget])
        self.do("click", 1)
        self.settle()

    def press(self, *keys):
        for key in keys:
            *held, name = (
                key.replace("ctrl", "lcontrol").replace("Return", "enter").lower().split("+")
            )
            typed = [(Event.T_keystroke, "", ord(name))] if len(name) == 1 else []
            self._events += [(Event.T_raw_down, each) for each in (*held, name)]
            self._events += [(Event.T_down, name), *typed]
            self._events += [(Event.T_raw_up, each) for each in (*held, name)]
            self.settle()

    def type(self, text):
        self._events += [(Event.T_keystroke, "", ord(letter)) for letter in text]
        self.settle()
        self.press(*["Return"] * text.endswith("\n"))
