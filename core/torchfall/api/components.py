"""Components: declared parts that a definition is put together from.

Each entity gets its own copy of its definition's components, which scripts may change. A plugin
adds a component by subclassing `Component`, and acts on it with a `System`.
"""

from typing import Annotated, ClassVar

from msgspec import Meta, Struct

from torchfall.api.fields import LARGEST, Colour, about, refers_to, unlisted
from torchfall.api.space import Layer
from torchfall.api.texts import for_players


class Component(Struct, kw_only=True, forbid_unknown_fields=True):
    """A part of an entity. `needs` names the components without which it makes no sense."""

    needs: ClassVar[tuple[type["Component"], ...]] = ()


class Collider(Component, kw_only=True):
    """The box at an entity's feet, and how it takes a push. Read when the entity is spawned."""

    width: Annotated[float, about("Width of the box.", 1, 128)] = 12
    height: Annotated[float, about("Height of the box.", 1, 128)] = 8
    mask: Annotated[int, about("Layers that stop or crowd it; WALL flies.", 0, 0xFFFF)] = (
        Layer.TERRAIN
    )
    mass: Annotated[float, about("Knockback is divided by this.", 0.1, LARGEST)] = 1
    friction: Annotated[float, about("How fast a push fades, each second.", 0, 60)] = 10


class Box(Struct, frozen=True):
    """A box around an entity that faces east. It is mirrored when the entity faces west."""

    width: Annotated[float, about("Width of the box.", 0, 256)]
    height: Annotated[float, about("Height of the box.", 0, 256)]
    x: Annotated[float, about("How far its centre is ahead of the entity.", -256, 256)] = 0
    y: Annotated[float, about("How far its centre is north of the entity.", -256, 256)] = 0


class HitBox(Component, kw_only=True):
    """Where an entity is hit, and where touching it hurts."""

    box: Annotated[Box, about("The usual box.")] = Box(12, 14, y=2)
    states: Annotated[dict[str, Box], about("Boxes that replace it, by animation.")] = {}


class Light(Component, kw_only=True):
    """Light cast around an entity. Of it, only `Entity.light_radius` can change in a run."""

    radius: Annotated[float, about("Where the light has faded to nothing.", 1, 512)] = 64
    colour: Annotated[Colour, about("The colour at its centre.")] = "#b08050"
    flicker: Annotated[float, about("How much the radius wavers.", 0, 1)] = 0
    height: Annotated[float, about("How far above the entity it shines.", -64, 64)] = 6


class Obstacle(Component, kw_only=True):
    """Blocks the tile on which the entity was spawned, for as long as the entity lasts."""

    layer: Annotated[int, about("WALL stops shots and flyers too; 0 nothing.", 0, 7)] = (
        Layer.OBSTACLE
    )
    columns: Annotated[int, about("Tiles across, with its own in the middle.", 1, 9)] = 1
    rows: Annotated[int, about("Tiles from its own northwards.", 1, 9)] = 1


class Pickup(Component, kw_only=True):
    """Collected on touch, or bought if the entity has a price. The event `taken` follows."""

    coins: Annotated[int, about("Coins for every player.", 0, 10_000)] = 0
    health: Annotated[float, about("Health for the one who takes it.", 0, LARGEST)] = 0
    magnet: Annotated[float, about("It flies to a player this near.", 0, 64)] = 24
    sound: Annotated[str, refers_to("sounds", "Played when it is collected.")] = ""


class Interactive(Component, kw_only=True):
    """A player nearby sees a prompt, and answering it emits `Interacted`."""

    verb: Annotated[str, about("What the prompt offers. Empty switches it off."), for_players] = (
        "Use"
    )
    reach: Annotated[float, about("How near the player must be.", 1, 64)] = 26
    optional: Annotated[bool, about("Bots pass it by.")] = False
    lines: Annotated[
        tuple[str, ...], about("Shown on its card, in place of its description."), for_players
    ] = ()


class BotHint(Component, kw_only=True):
    """Tells bots what a person would see at a glance. Only that of its definition counts."""

    do: Annotated[
        str,
        Meta(
            pattern=r"^(attack|stand|use)\Z",
            description="`attack` it before others, `stand` by it, or `use` it and pick an option.",
            examples=["attack", "stand", "use"],
        ),
    ]
    reach: Annotated[float, about("How near to stand.", 1, 256)] = 24
    chance: Annotated[float, about("That a bot takes the hint.", 0, 1)] = 1


class Sensor(Component, kw_only=True):
    """Keeps track of the nearest entity in reach and in sight, and emits `Sensed` for a new one."""

    reach: Annotated[float, about("How far it senses.", 1, 1024)] = 96
    mask: Annotated[int, about("The layers that it senses.", 1, 0xFFFF)] = Layer.PLAYER
    tag: Annotated[str, about("It senses only what has this tag. Empty is anything.")] = ""
    target: Annotated[int, unlisted, about("The id of what it senses now, or 0.", 0, 2**31)] = 0


class Shooter(Component, kw_only=True):
    """Shoots at whatever the entity's sensor senses, and shows its `attack` animation."""

    needs = (Sensor,)
    projectile: Annotated[str, refers_to("projectiles", "What it shoots.")]
    cooldown: Annotated[float, about("Seconds between shots.", 0.05, 600)] = 1
    count: Annotated[int, about("Projectiles in one shot.", 1, 64)] = 1
    spread: Annotated[float, about("Degrees that they fan out over.", 0, 360)] = 0
    damage: Annotated[float | None, about("Replaces the projectile's.")] = None
    leads: Annotated[bool, about("Aims where a moving target will be.")] = True
    sound: Annotated[str, refers_to("sounds", "Played with each shot.")] = ""
    waited: Annotated[float, unlisted, about("Seconds since the last shot.", 0, LARGEST)] = 0


class Spawner(Component, kw_only=True):
    """Spawns things where it stands, one at a time."""

    thing: Annotated[str, refers_to("things", "What it spawns.")]
    interval: Annotated[float, about("Seconds between spawns.", 0.05, 600)] = 3
    count: Annotated[int, about("How many are still to come.", 0, 10_000)] = 5
    path: Annotated[str, about("A path of the room, which they then follow.")] = ""
    waited: Annotated[float, unlisted, about("Seconds since the last spawn.", 0, LARGEST)] = 0


class PathFollower(Component, kw_only=True):
    """Walks along a path of its room, unless it has a behaviour, and then emits `PathEnded`."""

    path: Annotated[str, about("The path's name. Empty is the room's first.")] = ""
    loop: Annotated[bool, about("It goes round for ever.")] = False
    reached: Annotated[
        int, unlisted, about("How many of the path's points it has passed.", 0, LARGEST)
    ] = 0


class Upgrades(Component, kw_only=True):
    """What `Entity.upgrade` turns the entity into."""

    into: Annotated[str, refers_to("things", "Its next form.")]
    price: Annotated[int, about("What that costs.", 0, LARGEST)] = 0


class Strike(Component, kw_only=True):
    """After a time, hits what is around the entity, which then goes, unless it is a player.

    Bots step out of its way. With friendly fire, one that hits enemies and whose `master` is a
    player hits the other players too.
    """

    seconds: Annotated[float, about("Seconds until it strikes.", 0, LARGEST)] = 0.8
    radius: Annotated[float, about("How far it reaches.", 1, 256)] = 15
    damage: Annotated[float, about("Dealt to each that it hits.", 0, LARGEST)] = 15
    damage_type: Annotated[str, about("Any word, such as slash or fire.")] = "plain"
    mask: Annotated[int, about("The layers that it hits.", 1, 0xFFFF)] = Layer.PLAYER
    status: Annotated[str, refers_to("status_effects", "Given to what it hits.")] = ""
    effect: Annotated[str, refers_to("sprites", "Shown as it strikes.")] = ""
    sound: Annotated[str, refers_to("sounds", "Played as it strikes.")] = ""
    shake: Annotated[float, about("Pixels by which the view shakes.", 0, 32)] = 0


class Sign(Component, kw_only=True):
    """Words under the entity. Only those of its definition are shown."""

    text: Annotated[str, about("A word or two."), for_players]
    control: Annotated[
        str, about("Puts each player's own key before them: `move`, `use`, `map`...")
    ] = ""


class Lifetime(Component, kw_only=True):
    """Kills the entity after a time."""

    seconds: Annotated[float, about("Seconds that it has left.", 0, LARGEST)]


class RechargingShield(Component, kw_only=True):
    """Soaks damage before the health does, and recharges after a while with no hit."""

    strength: Annotated[float, about("The damage that it soaks when it is full.", 1, LARGEST)] = 30
    delay: Annotated[float, about("Seconds after a hit until it recharges.", 0, LARGEST)] = 4
    rate: Annotated[float, about("What it regains each second.", 0, LARGEST)] = 10
    soaked: Annotated[float, about("How much of its strength is used up.", 0, LARGEST)] = 0
    wait: Annotated[float, about("Seconds of its delay that are left.", 0, LARGEST)] = 0


class Tempered(Component, kw_only=True):
    """What a weapon or an item that lies on the floor will be in a player's hands."""

    level: Annotated[int, about("Its level.", 1, 99)] = 1
    branches: Annotated[tuple[str, ...], refers_to("branches", "Those that it has.")] = ()


class Look(Component, kw_only=True):
    """How the entity's sprite is drawn. In a run, set the entity's fields of the same names."""

    tint: Annotated[Colour, about("Multiplies its colours.")] = "#ffffff"
    scale: Annotated[float, about("Of the picture alone; its boxes stay.", 0.1, 8)] = 1
    turn: Annotated[float, about("Degrees anticlockwise.", -LARGEST, LARGEST)] = 0
    opacity: Annotated[float, about("0 cannot be seen.", 0, 1)] = 1


class NamePlate(Component, kw_only=True):
    """A line of text over the entity's head."""

    text: Annotated[str, about("Empty shows none."), for_players]
    colour: Annotated[Colour, about("Of the text.")] = "#f2ead4"


class Emitter(Component, kw_only=True):
    """Gives off particles, which each client makes for itself."""

    rate: Annotated[float, about("Particles a second.", 0, 500)] = 20
    burst: Annotated[int, about("So many more at once, when it is first seen.", 0, 200)] = 0
    seconds: Annotated[float, about("How long each lasts.", 0.05, 10)] = 0.8
    sprite: Annotated[str, refers_to("sprites", "Of each. Empty is a square speck.")] = ""
    size: Annotated[float, about("A speck's pixels, or a factor on the sprite.", 0.1, 16)] = 1
    colour: Annotated[Colour, about("As each begins.")] = "#ffffff"
    end_colour: Annotated[Colour | None, about("As each fades away.")] = None
    speed: Annotated[float, about("Pixels a second, at most.", 0, 1000)] = 20
    angle: Annotated[float, about("Which way they fly.", -360, 360)] = 90
    spread: Annotated[float, about("Degrees that they fan out over.", 0, 360)] = 60
    gravity: Annotated[float, about("Pulls them down the screen.", -1000, 1000)] = 0
    radius: Annotated[float, about("They begin within this of the entity.", 0, 1024)] = 2
    y: Annotated[float, about("How far above its feet.", -256, 256)] = 6


class LoopingSound(Component, kw_only=True):
    """A sound that goes on and on, and is the louder the nearer the entity is."""

    sound: Annotated[str, refers_to("sounds", "What is played.")]
    volume: Annotated[float, about("0 stops it.", 0, 1)] = 1
    radius: Annotated[float, about("Beyond this it is not heard.", 1, 4096)] = 200


class Sight(Component, kw_only=True):
    """In a room with `fog`, its side sees this far around it. A hero without one sees 160."""

    radius: Annotated[float, about("In pixels. Walls do not shorten it.", 0, 4096)] = 96


class Companion(Component, kw_only=True):
    """Goes with the player who is its `master` from room to room, and from floor to floor."""
