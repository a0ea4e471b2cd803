"""Which floors may come next: one that is put after this, or else those of the next depth."""

from torchfall.api import FloorPlan, Game

CHOICES = 2


def _plans(game: Game) -> list[FloorPlan]:
    known = game.content(FloorPlan)
    own = [p for p in known if p.mode == game.current_mode.id]
    return own if any(not p.is_inserted for p in own) else own + [p for p in known if not p.mode]


def _depth(game: Game, floor: int) -> int:
    """Past the last floor that any plan names, they come round again."""
    named = (each for plan in _plans(game) if not plan.is_inserted for each in plan.floors)
    return (floor - 1) % max(named, default=1) + 1


def played(game: Game) -> list[str]:
    """The ids of the plans that have had this floor's number, the current one last."""
    return [*game.storage("dungeon").get("played_before", ()), game.current_floor_plan.id]


def inserted(game: Game) -> FloorPlan | None:
    """One that follows a plan comes straight after it, and the rest in the order of their ids."""
    seen, depths = played(game), (game.floor, _depth(game, game.floor))
    waiting = [
        (-seen.index(plan.after) if plan.after in seen else 0, plan.id, plan)
        for plan in _plans(game)
        if plan.weight
        and plan.id not in seen
        and (plan.after in seen or plan.after_floor in depths)
    ]
    return min(waiting, key=lambda each: each[:2])[2] if waiting else None


def next_floors(game: Game) -> list[FloorPlan]:
    """Up to two, by weight."""
    if further := inserted(game):
        return [further]
    depth, drawn = _depth(game, game.floor + 1), list[FloorPlan]()
    left = [p for p in _plans(game) if not p.is_inserted and (not p.floors or depth in p.floors)]
    while len(drawn) < CHOICES and (plan := game.choose(left, "stairs")):
        left.remove(plan)
        drawn.append(plan)
    return drawn


def is_at_the_end(game: Game) -> bool:
    """Whether the way out is on this floor."""
    return game.floor >= game.last_floor and not (game.floor == game.last_floor and inserted(game))
