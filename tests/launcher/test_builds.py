"""Offers and the build page in a real window."""

import time

from support.programs import wait_for
from support.screens import Desk, Spy
from torchfall_launcher.play.windows.window import DEAF_SECONDS


def test_offers_are_picked_by_mouse_by_number_and_by_arrows_and_show_on_the_build_page(tmp_path):
    spy = Spy(tmp_path)
    with Desk() as desk:
        desk.open(tmp_path / "home", "play", "--seed", 3, **spy.environment)
        desk.read("Floor 1/4")
        ways = (
            lambda: desk.click("card 2"),
            lambda: desk.press("2"),
            lambda: desk.press("Right", "Return"),
        )
        for count, pick in enumerate(ways, 1):
            spy.offer_relics()
            desk.read("Choose")
            desk.press("e")
            desk.read("Reroll")
            time.sleep(DEAF_SECONDS)
            desk.settle()
            pick()
            wait_for(lambda n=count: sum(spy.player()["relics"].values()) == n, "a relic")
        wait_for(lambda: not desk.sees("Reroll"), "the offer to close")
        desk.press("i")
        for name in spy.player()["relics"]:
            wait_for(lambda: "thing 2" in desk.shown()["widgets"], "the build page")
            places = [key for key in desk.shown()["widgets"] if key.startswith("thing ")]
            assert any(desk.click(key) or desk.sees(name) for key in places)
