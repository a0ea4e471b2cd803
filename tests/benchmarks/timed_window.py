"""The real launcher, played by a bot. Each frame adds a line of JSON to a file.

python timed_window.py FILE [ARGUMENT...]
"""

import json
import sys
import time
from pathlib import Path

from torchfall.render.display import Display
from torchfall_launcher.app import App
from torchfall_launcher.cli import main

notes = Path(sys.argv.pop(1)).open("w", buffering=1)  # noqa: SIM115
step, show_frame, marks, bots = App.step, Display.show_frame, [], {}


def timed_show_frame(display):
    marks.append(time.thread_time())
    closing = show_frame(display)
    marks.append(time.thread_time())
    return closing


def timed_step(app, screen, seconds):
    name, is_fighting = type(screen).__name__, False
    if name == "RunScreen":
        from torchfall.bots import Bot

        session = app.connection.client.session
        bot = bots.setdefault(session.view, bots.get(session.view) or Bot(session.view, "window"))
        controls = bot.controls(*session.prediction.position()) if session.view.complete else None
        screen.plays[0].steering.controls = lambda: controls
        is_fighting = bool(session.view.room and session.view.room.data.locked)
    marks[:] = [time.thread_time()]
    following = step(app, screen, seconds)
    began, drawing, drawn = marks
    whole = time.thread_time() - began
    frame = name, time.time(), is_fighting, (whole - drawn + drawing) * 1000, whole * 1000
    print(json.dumps(frame), file=notes)
    return following


App.step, Display.show_frame = timed_step, timed_show_frame
main()
