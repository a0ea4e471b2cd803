"""A new profile's way through the opening, the class picker and the ending, in a small window."""

from support.programs import wait_for
from support.screens import Desk, Spy
from torchfall_dungeon import story
from torchfall_heroes import CLASSES


def read_through(desk, pages):
    for page in pages:
        desk.read(page.text)
        wait_for(lambda page=page: desk.click("Next") or not desk.sees(page.text), "the next page")


def test_the_opening_every_passive_the_way_to_a_locked_class_and_the_ending_are_shown(tmp_path):
    spy = Spy(tmp_path)
    with Desk((1024, 576)) as desk:
        desk.open(tmp_path / "home", profile={"met": []}, **spy.environment)
        desk.click("Play")
        desk.click("Play solo")
        read_through(desk, story.OPENING)
        desk.read("Choose a hero")
        portraits = [key for key in desk.shown()["widgets"] if key.startswith("hero ")]
        for portrait, hero in zip(portraits, CLASSES, strict=True):
            desk.click(portrait)
            desk.read(hero.passive)
            assert desk.sees(": locked") == desk.sees("Earn ") == bool(hero.unlock)
        desk.click("go")
        desk.read("Floor 1/4")
        spy.order('game.storage("dungeon")["left"] = True')
        read_through(desk, story.ENDING)
        desk.read("Victory!")
