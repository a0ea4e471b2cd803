"""A person who works in the editor, at a real window."""

from support.programs import wait_for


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
