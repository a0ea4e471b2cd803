"""What an anvil can work into a weapon. Each is worth about an eighth more damage."""

from torchfall.api import Amount, Bonus, Branch, Damage, Player, Trigger, Triggered, Used, Weapon
from torchfall_armoury.aiming import in_reach, living_foes
from torchfall_armoury.wielding import is_nth, memory

BEATS, TOLL_REACH = 5, 150


def toll(player: Player, event: Used) -> None:
    """It goes by the weapon's damage, so that quick weapons and slow ones gain alike."""
    weapon, holding = player.game.find(Weapon, event.gear), player.holding("base:pommel_bell")
    if weapon and holding and is_nth(player, "base:pommel_bell", BEATS):
        damage = weapon.damage * weapon.count * player.stat("attack_damage")
        for foe in in_reach(player, TOLL_REACH, player.foes & living_foes(player))[:1]:
            foe.damage(damage * holding.number("share"), source=player)
            foe.effect("base:blocked", "base:chime")


def cut_notch(event: Triggered) -> None:
    event.holding.data["heavy"] = event.holding.number("heavy")


def land_heavy_blow(player: Player, hit: Damage) -> None:
    if hit.source is player and not hit.status and isinstance(weapon := player.held, Weapon):
        is_the_weapons = hit.cause and hit.cause in (weapon.id, weapon.projectile)
        if is_the_weapons and (heavy := memory(player, "base:tally_notch").pop("heavy", 0)):
            hit.amount += heavy
            hit.target.effect("base:pop", "base:thump")


def _coating(id: str, does: str, trigger: Trigger) -> Branch:
    text = f"Hits have a {{chance}} chance to deal {{damage}} more and {does}."
    return Branch(id, icon=id, description=text, triggers=(trigger,))


BRANCHES = (
    Branch(
        "keen_edge",
        icon="keen_edge",
        description="Honed until it sings.",
        stats={"crit_chance": Bonus(add=0.12)},
    ),
    Branch(
        "long_haft",
        icon="long_haft",
        description="It strikes farther, and wider.",
        stats={"reach": Bonus(percent=20), "size": Bonus(percent=20)},
    ),
    Branch(
        "lead_core",
        icon="lead_core",
        description="Slower, and much heavier.",
        stats={
            "attack_damage": Bonus(factor=1.2),
            "attack_speed": Bonus(factor=0.9),
            "knockback": Bonus(percent=30),
        },
    ),
    _coating(
        "coal_inlay",
        "ignite",
        Trigger(
            when="hit",
            chance=0.25,
            damage=6,
            damage_type="fire",
            gives="burning",
            effect="flare",
            sound="flame",
        ),
    ),
    _coating(
        "brine_quench",
        "soak",
        Trigger(
            when="hit", chance=0.25, damage=10, gives="wet", effect="conch_spray", sound="bubble"
        ),
    ),
    _coating(
        "copper_winding",
        "shock",
        Trigger(
            when="hit",
            chance=0.25,
            damage=9,
            damage_type="shock",
            gives="shocked",
            effect="zap",
            sound="zap",
        ),
    ),
    _coating(
        "saw_teeth",
        "draw blood",
        Trigger(
            when="hit",
            chance=0.25,
            damage=3,
            damage_type="slash",
            gives="bleeding",
            effect="cleaver_spatter",
            sound="splat",
        ),
    ),
    Branch(
        "pommel_bell",
        icon="pommel_bell",
        description="Each fifth attack also strikes the nearest foe, for {share} of its damage.",
        numbers={"share": Amount(first=0.6, shown="percent")},
        on={Used: toll},
    ),
    Branch(
        "tally_notch",
        icon="tally_notch",
        description="A kill readies a heavy blow: the weapon's next hit deals {heavy} more.",
        numbers={"heavy": Amount(first=18)},
        triggers=(Trigger(when="kill", run=cut_notch, effect="sparkle"),),
        on={Damage: land_heavy_blow},
    ),
    Branch(
        "basket_hilt",
        icon="basket_hilt",
        description="When you are hurt, it deals {damage} to all foes near you, and dazes them.",
        triggers=(
            Trigger(
                when="hurt",
                cooldown=2,
                damage=30,
                damage_type="crush",
                radius=48,
                gives="dazed",
                effect="whirl",
                sound="parry",
            ),
        ),
    ),
    Branch(
        "ringing_steel",
        icon="ringing_steel",
        description="Now and then an attack happens twice.",
        stats={"echo": Bonus(add=0.125)},
    ),
    Branch(
        "forked_tip",
        icon="forked_tip",
        description="Its hits leap on to another foe.",
        stats={"chain": Bonus(add=1)},
    ),
)
