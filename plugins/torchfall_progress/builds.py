"""Achievements for what a player builds: relics, synergies, reactions and weapons."""

from torchfall.api import Game, Player, Reacted
from torchfall_progress.counting import best, deed, player_of

NO_FAMILY = {"loot", "curse", "team"}


def _relics(player: Player, tag: str = "") -> int:
    return sum(player.count(each.id) for each in player.relics if not tag or tag in each.tags)


def _largest_family(player: Player) -> int:
    families = {tag for each in player.relics for tag in each.tags} - NO_FAMILY
    return max((_relics(player, tag) for tag in families), default=0)


def _best_level(player: Player) -> int:
    holdings = (player.holding(weapon.id) for weapon in player.slots[:2] if weapon)
    return max((each.level for each in holdings if each), default=0)


def _partners(game: Game, event: Reacted) -> list[Player]:
    return [*player_of(event.source), event.partner] if event.partner else []


ACHIEVEMENTS = (
    best("magpie", "Hold 20 relics.", 20, _relics, icon="dragons_nest_egg", embers=25),
    best("one_idea", "Hold 10 relics of one family.", 10, _largest_family, icon="ash_urn"),
    best(
        "a_bad_bargain", "Hold three curses.", 3, lambda player: _relics(player, "curse"),
        icon="pandoras_quiver", unlock="pandoras_quiver",
    ),
    best(
        "it_clicks", "Form a synergy.", 1, lambda player: len(player.synergies),
        icon="rain_stick", unlock="rain_stick",
    ),
    best(
        "a_grand_design", "Have four synergies at once.", 4, lambda player: len(player.synergies),
        icon="pocket_orrery", embers=50,
    ),
    best(
        "masterwork", "Hold a weapon of level 6.", 6, _best_level, icon="glutton_axe",
        unlock="glutton_axe",
    ),
    deed(
        "shaken_and_stirred", "Set off 100 reactions.", Reacted,
        lambda _, event: player_of(event.source), goal=100, icon="storm_stakes",
        unlock="storm_stakes",
    ),
    deed(
        "better_together", "Set off 25 reactions with a friend.", Reacted, _partners, goal=25,
        icon="kindred_thread", embers=30,
    ),
)  # fmt: skip
