"""Who turns up in a fight: waves bought from a budget, so that roles combine, and their elites.

An enemy with a tag of any floor plan lives only on that floor, until the floors come round again.
One with no such tag lives everywhere, and one with no role fills any.
"""

from torchfall.api import Enemy, Entity, FloorPlan, Game, HitBox, Prop, StatusEffect
from torchfall_dungeon import difficulty

LINEUPS = (
    ("front", "ranged"),
    ("front", "flank"),
    ("flank", "ranged"),
    ("front", "ranged", "flank"),
    ("support", "front", "ranged"),
    ("support", "front", "flank"),
)
ROLES = {role for lineup in LINEUPS for role in lineup}
MOST_IN_A_WAVE, THREAT_PER_SUPPORT = 40, 16
ELITE_HEALTH, CROWN_ABOVE = 2, 12
Wave = list[list[str]]
"""Each enemy's id, and that of its elite trait or else nothing."""


def natives(game: Game, tag: str, *, roaming: bool = False) -> list[Enemy]:
    known = [enemy for enemy in game.content(Enemy, tag) if enemy.first_floor <= game.floor]
    here = set(game.current_floor_plan.tags)
    elsewhere = {tag for plan in game.content(FloorPlan) for tag in plan.tags} - here
    local = [e for e in known if here.intersection(e.tags) or elsewhere.isdisjoint(e.tags)]
    return known if roaming or not local else local


def _cast(game: Game) -> list[tuple[str, Enemy]]:
    known = natives(game, "fight", roaming=difficulty.lap(game) > 0)
    cast = []
    for role in game.random("fights").choice(LINEUPS):
        fitting = [each for each in known if role in each.tags or ROLES.isdisjoint(each.tags)]
        if enemy := game.choose(fitting, "fights"):
            cast.append((role, enemy))
    if all(role == "support" for role, _ in cast) and (enemy := game.choose(known, "fights")):
        cast.append(("", enemy))
    return cast


def compose(game: Game, budget: float, elites: float) -> Wave:
    """The roles take turns, but there are few in support. An elite costs double."""
    cast, wave, left = _cast(game), Wave(), budget
    elites = int(elites + game.random("fights").random())
    supports = 1 + budget // THREAT_PER_SUPPORT
    for role, enemy in cast * MOST_IN_A_WAVE:
        if left <= 0 or len(wave) == MOST_IN_A_WAVE:
            break
        if role == "support" and (supports := supports - 1) < 0:
            continue
        is_elite = role != "support" and (elites := elites - 1) >= 0
        trait = game.choose(game.content(StatusEffect, "elite"), "fights") if is_elite else None
        wave.append([enemy.id, trait.id if trait else ""])
        left -= enemy.threat * (ELITE_HEALTH if trait else 1)
    return wave


def promote(enemy: Entity, trait: str) -> None:
    box = (enemy.get(HitBox) or HitBox()).box
    enemy.data["elite"] = True
    enemy.health = min(enemy.health * ELITE_HEALTH, difficulty.MOST_HEALTH)
    enemy.apply(trait)
    crown = enemy.room.spawn("base:elite_crown", enemy.x, enemy.y)
    crown.attach(enemy, y=box.y + box.height / 2 + CROWN_ABOVE)


CROWN = Prop("elite_crown", sprite="elite_crown", tags=("unlisted",))
