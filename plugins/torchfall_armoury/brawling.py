"""Swung weapons with a knack to them: a rhythm, a place to stand, or an appetite."""

from torchfall.api import (
    Bonus,
    Damage,
    Damaged,
    Dashed,
    EnemyDied,
    Player,
    StatusEffect,
    Weapon,
    tr,
)
from torchfall_armoury.aiming import in_reach, living_foes
from torchfall_armoury.wielding import is_cut_of, is_holding, is_nth, memory

SPATTER_RADIUS = 36
COMBO, SPIN_KNOCKBACK = 3, 200
WALL_BEHIND, WALL_FACTOR = 24, 2
MEAL, MOST_MEALS = 0.01, 50


def spatter(carrier: Player, hit: Damaged) -> None:
    foe = hit.target
    if is_cut_of("base:meat_cleaver", carrier, hit):
        for other in in_reach(foe, SPATTER_RADIUS, living_foes(carrier)):
            if other is not carrier and not other.has("base:bleeding"):
                other.apply("base:bleeding", source=carrier)
                other.effect("base:cleaver_spatter", "base:splat")


def spin(player: Player) -> None:
    if isinstance(staff := player.held, Weapon) and is_nth(player, staff.id, COMBO):
        reach = staff.reach * player.stat("reach")
        player.room.blast(
            player.x,
            player.y,
            reach,
            staff.damage,
            staff.damage_type,
            source=player,
            knockback=SPIN_KNOCKBACK,
        )
        player.effect("base:whirl", "base:whirl")


def pin_to_wall(carrier: Player, hit: Damage) -> None:
    foe = hit.target
    if is_cut_of("base:ferry_oar", carrier, hit):
        gap, _ = foe.room.ray(foe.x, foe.y, carrier.angle_to(foe), WALL_BEHIND)
        if gap < WALL_BEHIND:
            hit.amount *= WALL_FACTOR
            foe.effect("base:dust", "base:thump")


def catch_moonlight(carrier: Player, event: Dashed) -> None:
    if is_holding(carrier, "base:moon_sabre"):
        carrier.apply("base:moonlit")
        carrier.effect("base:sparkle")


def spend_moonlight(bearer: Player, hit: Damaged) -> None:
    if hit.source is bearer and hit.critical:
        bearer.cure("base:moonlit")


def devour(carrier: Player, event: EnemyDied) -> None:
    """Minions come without end, and so are no meal."""
    is_meal = event.killer is carrier and event.enemy.master is None
    if is_meal and is_holding(carrier, "base:glutton_axe"):
        state = memory(carrier, "base:glutton_axe")
        if (meals := state.get("meals", 0) + 1) <= MOST_MEALS:
            state["meals"] = meals
            carrier.effect("base:cleaver_spatter", "base:bite")
            if meals % 10 == 0:
                carrier.tell(
                    tr("Your axe has fed well: it deals {share} more.", share=f"{MEAL * meals:.0%}")
                )


def bite(carrier: Player, hit: Damage) -> None:
    if is_cut_of("base:glutton_axe", carrier, hit):
        hit.amount *= 1 + MEAL * memory(carrier, "base:glutton_axe").get("meals", 0)


MOONLIT = StatusEffect(
    "moonlit",
    description="The next hit is critical.",
    seconds=1.5,
    stats={"crit_chance": Bonus(add=1)},
    on={Damaged: spend_moonlight},
)

WEAPONS = (
    Weapon(
        "meat_cleaver",
        sprite="meat_cleaver",
        description="What it chops bleeds, and so do all foes near that.",
        damage=16,
        damage_type="slash",
        cooldown=0.4,
        reach=28,
        arc=90,
        swing_speed=900,
        knockback=40,
        status="bleeding",
        on={Damaged: spatter},
        effect="slash",
        sound="swing",
        price=30,
    ),
    Weapon(
        "quarterstaff",
        sprite="quarterstaff",
        description="Two jabs, and with the third a spin that drives back all around.",
        damage=11,
        damage_type="crush",
        cooldown=0.3,
        reach=42,
        arc=30,
        swing_speed=360,
        knockback=40,
        use=spin,
        effect="thrust",
        sound="thrust",
        price=30,
    ),
    Weapon(
        "ferry_oar",
        sprite="ferry_oar",
        description="Soaks and shoves. A foe with a wall at its back takes double.",
        damage=22,
        damage_type="crush",
        cooldown=0.55,
        reach=42,
        arc=150,
        swing_speed=1000,
        knockback=240,
        status="wet",
        on={Damage: pin_to_wall},
        effect="slash",
        sound="swing_heavy",
        price=30,
    ),
    Weapon(
        "moon_sabre",
        unlock="moon_sabre",
        sprite="moon_sabre",
        description="After a dash, its next hit is critical.",
        damage=22,
        damage_type="slash",
        cooldown=0.4,
        reach=38,
        arc=110,
        swing_speed=1800,
        knockback=60,
        on={Dashed: catch_moonlight},
        effect="slash",
        sound="swing",
        rarity=2,
        price=45,
    ),
    Weapon(
        "lodestone_maul",
        unlock="lodestone_maul",
        sprite="lodestone_maul",
        description="Draws foes together, and leaves those that it hits shocked.",
        damage=39,
        damage_type="shock",
        cooldown=0.7,
        reach=38,
        arc=120,
        swing_speed=800,
        knockback=0,
        status="shocked",
        stats={"pull": Bonus(add=2)},
        effect="slash",
        sound="swing_heavy",
        rarity=2,
        price=45,
    ),
    Weapon(
        "glutton_axe",
        unlock="glutton_axe",
        sprite="glutton_axe",
        description=f"Each kill feeds it: {MEAL:.0%} more damage, up to {MEAL * MOST_MEALS:.0%}.",
        damage=33,
        damage_type="slash",
        cooldown=0.5,
        reach=38,
        arc=170,
        swing_speed=1100,
        on={EnemyDied: devour, Damage: bite},
        effect="slash",
        sound="swing_heavy",
        rarity=3,
        price=65,
    ),
)
