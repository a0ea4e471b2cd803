"""A player's character in the world: it enters rooms, goes away and returns, dies and rises."""

from torchfall import api
from torchfall.api.space import ticks
from torchfall.engine import entities
from torchfall.engine.bodies import animate, change_room, count, move_to
from torchfall.engine.influences import refresh
from torchfall.engine.numbers import number
from torchfall.engine.rooms import count_heads
from torchfall.engine.state import Entity, Player, Room, World
from torchfall.text import shortened

COUNTED_BY_KERNELS = "damage_dealt", "damage_taken", "distance"
MERCY_SECONDS = 0.7
ARRIVAL_SECONDS = 0.8  # nothing can hurt a player who has only just come in


def create(hero: api.HeroClass, room: Room, x: float, y: float, id: int = 0) -> Player:
    player = entities.add(hero, room, x, y, "", id)
    assert isinstance(player, Player)
    player.row.mercy_ticks = ticks(MERCY_SECONDS)
    return player


def interrupt(player: Player) -> None:
    """Stop it, and whatever its mechanics have it doing."""
    row = player.row
    row.push_x = row.push_y = row.burst_ticks = 0
    for hook in player.world.hooks.on_interrupt:
        hook(player)


def companions(world: World) -> list[Entity]:
    """Those that have a player to go with."""
    found = world.population.by_component.get(api.Companion, {}).values()
    return [each for each in found if isinstance(each.master, Player) and not each.master.removed]


def enter(player: Player, room: Room, x: float, y: float, author: str = "") -> None:
    if player.removed or player.away or room.closed:
        return
    left = player.room
    change_room(player, room)
    move_to(player, x, y)
    player.row.safe_ticks, player.cursor = ticks(ARRIVAL_SECONDS), None
    interrupt(player)
    for companion in (each for each in companions(player.world) if each.master is player):
        if companion.room is not room:
            entities.enter(companion, room, x, y)
    if room.number not in player.discovered:
        player.discovered.append(room.number)
    count_heads(left, room)
    player.world.bus.emit(api.RoomEntered(player, room), author=author)


def totals(player: Player) -> dict[str, float]:
    """All that it has done in this run, with what the kernels have counted."""
    counts = {name: amount for name, amount in player.counts.items() if amount}
    return counts | {name: getattr(player.row, name) for name in COUNTED_BY_KERNELS}


def hide(player: Player) -> None:
    row = player.row
    player.away, player.kept_health = True, row.health
    row.layer = row.health = row.vx = row.vy = 0
    interrupt(player)
    player.pending.clear()


def set_aside(player: Player) -> None:
    """Keep a character, unseen and out of harm's way, for a player who may come back."""
    player.world.players.remove(player)
    player.world.absent.append(player)
    hide(player)
    count_heads(player.room)
    player.world.bus.emit(api.PlayerLeft(player))


def forget(player: Player) -> None:
    """Give up a character that was set aside."""
    player.world.absent.remove(player)
    entities.remove(player)


def die(player: Player, killer: Entity | None, author: str = "", cause: str = "") -> None:
    row, world = player.row, player.world
    row.health = row.layer = row.vx = row.vy = 0
    player.killed_by = shortened(killer.definition.name) if killer else ""
    interrupt(player)
    for hook in world.hooks.on_player_death:
        hook(player)
    count(player, "deaths")
    if isinstance(killer, Player) and world.teams.are_hostile(killer.row.team, row.team):
        world.kills += killer is not player
        count(killer, "kills", killer is not player)
    animate(player, "death")
    player.effect(sound=player.hero.death_sound)
    refresh(player)
    count_heads(player.room)
    world.bus.emit(api.Died(player, killer, cause), author=author)
    world.bus.emit(api.PlayerDied(player, killer, cause), author=author)


def revive(player: Player, health: float) -> None:
    if not (player.alive or player.removed or player.away):
        player.row.health = min(number(health, "health", 1), player.row.max_health)
        player.row.layer, player.row.safe_ticks = player.living_layer, ticks(ARRIVAL_SECONDS)
        player.killed_by = ""
        animate(player, "")
        refresh(player)
        count_heads(player.room)


def set_body(player: Player, has_body: bool) -> None:
    player.is_bodiless = player.actions_only = not has_body
    player.world.teams.are_usual &= has_body
    player.row.layer = player.row.layer and player.living_layer
