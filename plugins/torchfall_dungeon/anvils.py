"""Anvils: each raises the weapon in a player's hand by a level, with one of two branches."""

from torchfall.api import (
    Branch,
    Entity,
    Interacted,
    Interactive,
    Light,
    Player,
    Prop,
    Room,
    Weapon,
    tr,
)

CHOICES, HIGHEST_LEVEL = 2, 20


def _branches(player: Player) -> list[str]:
    pool, drawn = player.game.content(Branch), list[str]()
    while len(drawn) < CHOICES and (branch := player.game.choose(pool, f"anvils/{player.id}")):
        pool.remove(branch)
        drawn.append(branch.id)
    return drawn


def work(anvil: Entity, event: Interacted) -> None:
    def chosen(branch: str) -> None:
        if not (anvil.alive and weapon and (held := player.holding(weapon.id))):
            return
        held.level += 1
        if player.game.find(Branch, branch):
            held.add_branch(branch)
        player.effect("base:sparkle", "base:slam", shake=2)
        player.tell(
            tr("Your {weapon} is now of level {level}.", weapon=weapon.name, level=held.level)
        )
        anvil.add((Interactive(verb=""),))
        anvil.animate("spent")
        anvil.data["is_spent"] = True

    player = event.player
    weapon = (
        player.held
        if isinstance(player.held, Weapon)
        else next(filter(None, player.slots[:2]), None)
    )
    holding = player.holding(weapon.id) if weapon else None
    if anvil.data.get("is_spent") or not (weapon and holding and holding.level < HIGHEST_LEVEL):
        player.tell(tr("You have no weapon that it can better."))
        return
    if not all(player.game.find(Branch, id) for id in anvil.data.get("branches", [""])):
        anvil.data["branches"] = _branches(player)
    if branches := anvil.data["branches"]:
        text = tr(
            "Your {weapon} rises to level {level}, and gains one of these.",
            weapon=weapon.name,
            level=holding.level + 1,
        )
        player.show_cards(tr("The anvil"), branches, chosen, text=text)
    else:
        chosen("")


def make(room: Room, x: float, y: float) -> None:
    """One for each player."""
    for player in room.game.players:
        room.spawn("base:smiths_anvil", x, y).owner = player


ANVIL = Prop(
    "smiths_anvil", name="Anvil", sprite="anvil", on={Interacted: work},
    description="Raises the weapon in your hand by a level, once.",
    components=(Interactive(verb="Forge"), Light(radius=56, colour="#805028")),
)  # fmt: skip
