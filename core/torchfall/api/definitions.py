"""Definitions: one typed declaration for each kind of content.

An id without a namespace gets its plugin's, here and wherever a definition refers to another.
"""

from collections.abc import Callable
from copy import copy
from random import Random
from typing import Annotated, Any, ClassVar

from msgspec import Meta, Struct, field

from torchfall.api.bonuses import Bonus, Bonuses
from torchfall.api.components import Component, Light
from torchfall.api.entity import AnyComponent, Entity, Player
from torchfall.api.events import Event, ShotEnded
from torchfall.api.fields import KEYS, LARGEST, Colour, about, code, one_of, refers_to
from torchfall.api.game import Game
from torchfall.api.layout import Layout, RoomPlan, RoomSide
from torchfall.api.lookup import Lookup
from torchfall.api.orders import Script
from torchfall.api.space import Layer
from torchfall.api.texts import for_players
from torchfall.api.ui import PARTS, PLACES, Nudge, Widget

Handlers = dict[type[Event], Callable[[Any, Any], object]]
_DamageType = Annotated[str, about("Any word, such as slash or fire.")]
_Floor = Annotated[int, about("A floor, counted from 1.", 1, 1000)]
_Push = Annotated[float, about("Pixels a second. A negative one pulls.", -10_000, 10_000)]
_Dealt = Annotated[float, about("On the damage that is dealt.", 0, 100)]
_Taken = Annotated[float, about("A factor on the damage that is taken.", 0, 100)]
_Mode = Annotated[str, refers_to("modes", "The only mode that has it. Empty is all.")]
_Button = Annotated[
    str,
    Meta(
        pattern=rf"^({KEYS})\Z", examples=["g", "5", "f5", "space", "lshift", "arrow_up", "mouse2"]
    ),
]


class Definition(Struct, frozen=True, forbid_unknown_fields=True):
    """Anything that has an id."""

    kind: ClassVar[str]
    id: Annotated[
        str,
        Meta(pattern=r"^([\w-]+:)?[\w-]+\Z", max_length=96, examples=["big_bat", "mymod:big_bat"]),
    ]


class Content(Definition, frozen=True, kw_only=True):
    """What every kind of definition has."""

    name: Annotated[str, about("Shown to players. Empty takes it from the id."), for_players] = ""
    description: Annotated[str, about("A sentence for players."), for_players] = ""
    tags: Annotated[tuple[str, ...], about("Words by which it is chosen at random.")] = ()
    weight: Annotated[float, about("How often it is chosen; 0 is never.", 0, LARGEST)] = 1


class Tile(Content, frozen=True, kw_only=True):
    """A kind of ground or wall. A sheet with an `edges` animation is auto-tiled."""

    kind = "tiles"
    sprite: Annotated[str, refers_to("sprites", "Its top. The idle frames are variants.")]
    face: Annotated[str, refers_to("sprites", "A front face, which makes it stand up.")] = ""
    layer: Annotated[int, about("What it blocks as: WALL, PIT or nothing.", 0, 7)] = Layer.NONE
    glow: Annotated[Colour, about("Light that it gives off.")] = "#000000"


class Thing(Content, frozen=True, kw_only=True):
    """Anything that can stand in a room. Things of all kinds share one set of ids."""

    sprite: Annotated[str, refers_to("sprites", "How it looks.")]
    components: Annotated[tuple[Component, ...], about("Its parts.")] = ()
    on: Annotated[
        Handlers, code("Functions of (entity, event), for events that name it, or gear's carrier.")
    ] = field(default_factory=dict)

    def get(self, component: type[AnyComponent]) -> AnyComponent | None:
        """A copy of one of its components, if it has that."""
        return next((copy(each) for each in self.components if isinstance(each, component)), None)


class Actor(Thing, frozen=True, kw_only=True):
    """A thing that can move, hurt and be hurt."""

    health: Annotated[float, about("With none, it cannot be hit.", 0, LARGEST)] = 0
    speed: Annotated[float, about("Pixels a second.", 0, 10_000)] = 0
    touch_damage: Annotated[float, about("Dealt to a player who touches it.", 0, LARGEST)] = 0
    damage_type: _DamageType = "plain"
    weak_to: Annotated[str, about("A damage type that hurts it more.")] = ""
    resists: Annotated[str, about("A damage type that hurts it less.")] = ""
    behaviour: Annotated[Callable[[Entity], Script] | None, code("What it does.")] = None
    hurt_sound: Annotated[str, refers_to("sounds", "Replaces the usual sound of a hit.")] = ""
    death_sound: Annotated[str, refers_to("sounds", "Played when it dies.")] = ""


class Prop(Actor, frozen=True, kw_only=True):
    """Furniture, decoration, a trap or a pickup."""

    kind = "props"
    flat: Annotated[bool, about("Lies on the floor, under everything else.")] = False
    price: Annotated[int, about("What it costs, in a mode that sells it.", 0, 10_000)] = 0


class Enemy(Actor, frozen=True, kw_only=True):
    """With no behaviour, it chases. With the default tags, it turns up in fights."""

    kind = "enemies"
    tags: Annotated[tuple[str, ...], about("`fight` or `boss`, to be chosen for one.")] = ("fight",)
    health: Annotated[float, about("Health for a party of one.", 0.001, LARGEST)] = 20
    speed: Annotated[float, about("Pixels a second.", 0, 10_000)] = 40
    touch_damage: Annotated[float, about("Dealt to a player who touches it.", 0, LARGEST)] = 8
    flying: Annotated[bool, about("Crosses pits and obstacles.")] = False
    threat: Annotated[float, about("What it costs of a fight's budget.", 0.1, 1000)] = 2
    first_floor: _Floor = 1
    boss_bar: Annotated[bool, about("Its name and health are shown as a boss's are.")] = False


class Projectile(Content, frozen=True, kw_only=True):
    """What weapons and enemies shoot."""

    kind = "projectiles"
    sprite: Annotated[str, refers_to("sprites", "How it looks, flying east.")]
    damage: Annotated[float, about("Unless a weapon or a script gives another.", 0, LARGEST)] = 10
    damage_type: _DamageType = "plain"
    size: Annotated[float, about("Its width.", 0.1, 128)] = 4
    speed: Annotated[float, about("Pixels a second.", 0, 10_000)] = 100
    lifetime: Annotated[float, about("Seconds that it flies.", 0.01, 600)] = 4
    layer: Annotated[int, about("Whose it is. 0 takes the shooter's.", 0, 0xFFFF)] = Layer.NONE
    mask: Annotated[int, about("What it hits. 0 is walls and the foes.", 0, 0xFFFF)] = Layer.NONE
    pierce: Annotated[int, about("How many it passes through.", 0, 1000)] = 0
    bounces: Annotated[int, about("How often it bounces off walls.", 0, 1_000_000)] = 0
    homing: Annotated[float, about("Degrees a second that it turns to a foe.", 0, 3600)] = 0
    returns: Annotated[bool, about("After a third of its time, flies back to its shooter.")] = False
    knockback: _Push = 60
    status: Annotated[str, refers_to("status_effects", "Given to what it hits.")] = ""
    splash: Annotated[float, about("As it ends, it hits all else this near.", 0, 256)] = 0
    end_effect: Annotated[str, refers_to("sprites", "Shown where it ends.")] = ""
    end_sound: Annotated[str, refers_to("sounds", "Played as it ends.")] = ""
    light: Annotated[Light | None, about("Light that it casts.")] = None
    on_end: Annotated[Callable[[ShotEnded], object] | None, code("Called as it ends.")] = None


class Gear(Thing, frozen=True, kw_only=True):
    """What a player keeps in a slot. With the default tags, it turns up in chests and shops."""

    tags: Annotated[tuple[str, ...], about("`loot`, to be found and sold.")] = ("loot",)
    rarity: Annotated[int, about("1 is common, 2 rare and 3 legendary.", 1, 3)] = 1
    unlock: Annotated[str, refers_to("unlocks", "It is found only if a player has this.")] = ""
    price: Annotated[int, about("What a shop asks on the first floor.", 1, 10_000)] = 25
    cooldown: Annotated[float, about("Seconds between uses.", 0.01, 600)] = 0.2
    energy: Annotated[float, about("Energy that a use costs.", 0, 1000)] = 0
    sound: Annotated[str, refers_to("sounds", "Played on use.")] = ""
    effect: Annotated[str, refers_to("sprites", "Shown on use, turned towards the aim.")] = ""
    use: Annotated[
        Callable[[Player], object] | None, code("Called on use. Returning False refuses it.")
    ] = None
    stats: Annotated[
        dict[str, Bonus],
        refers_to("stats", "By stat, what it changes: an item while carried, a weapon while held."),
    ] = field(default_factory=dict)
    level_stats: Annotated[
        dict[str, Bonus], refers_to("stats", "The same, for each level above the first.")
    ] = field(default_factory=dict)


class Weapon(Gear, frozen=True, kw_only=True):
    """It shoots if it has a projectile, and is swung if not."""

    kind = "weapons"
    damage: Annotated[float, about("For each hit or projectile.", 0, LARGEST)] = 10
    damage_type: Annotated[str, about("Of a swing. A projectile has its own.")] = "plain"
    reach: Annotated[float, about("How far a swing reaches.", 1, 256)] = 32
    arc: Annotated[float, about("Degrees of a swing. With 0, its `use` does all.", 0, 360)] = 130
    swing_speed: Annotated[float, about("Degrees a second.", 1, 100_000)] = 1300
    knockback: _Push = 110
    status: Annotated[str, refers_to("status_effects", "Given to what a swing hits.")] = ""
    projectile: Annotated[str, refers_to("projectiles", "What it shoots.")] = ""
    count: Annotated[int, about("Projectiles in one shot.", 1, 64)] = 1
    spread: Annotated[float, about("Degrees that they fan out over.", 0, 360)] = 0
    charge: Annotated[
        float, about("Seconds to hold it for full damage. A mere tap deals a quarter.", 0, 10)
    ] = 0
    charge_sound: Annotated[str, refers_to("sounds", "Played as the charging begins.")] = ""
    level_stats: Annotated[
        dict[str, Bonus],
        refers_to(
            "stats", "By stat, what each level above the first gives. Usually 5% more damage."
        ),
    ] = field(default_factory=lambda: {"attack_damage": Bonus(percent=5)})


class Item(Gear, frozen=True, kw_only=True):
    """Active if it has `use`. Its handlers and factors work while it is carried."""

    kind = "items"
    consumed: Annotated[bool, about("Gone once it is used.")] = False
    speed_factor: Annotated[float, about("On the carrier's speed.", 0, 10)] = 1
    energy_factor: Annotated[float, about("On how fast energy refills.", 0, 10)] = 1
    damage_factor: _Dealt = 1
    vulnerability: _Taken = 1


class Ability(Struct, frozen=True, kw_only=True):
    """What a class can do besides using gear."""

    name: Annotated[str, about("Shown to players."), for_players]
    description: Annotated[str, about("A sentence for players."), for_players] = ""
    icon: Annotated[str, refers_to("sprites", "Shown in the HUD.")] = ""
    cooldown: Annotated[float, about("Seconds between uses.", 0.01, 600)] = 6
    reach: Annotated[float, about("Bots use it when a foe is this near.", 0, 1024)] = 44
    use: Annotated[Callable[[Player], object], code("Called on use. Returning False refuses it.")]
    effect: Annotated[
        str, refers_to("sprites", "Shown on the hero, with no wait for the server.")
    ] = ""
    sound: Annotated[str, refers_to("sounds", "Played as soon.")] = ""
    shake: Annotated[float, about("Pixels by which the view shakes then.", 0, 16)] = 0
    projectile: Annotated[
        str, refers_to("projectiles", "Shot where the hero aims, and shown as soon.")
    ] = ""
    count: Annotated[int, about("Projectiles in one shot.", 1, 64)] = 1
    spread: Annotated[float, about("Degrees that they fan out over.", 0, 360)] = 0


class HeroClass(Actor, frozen=True, kw_only=True):
    """What a player plays as."""

    kind = "classes"
    health: Annotated[float, about("Full health.", 1, LARGEST)] = 100
    speed: Annotated[float, about("Pixels a second.", 0, 10_000)] = 80
    energy: Annotated[float, about("Full energy.", 1, 10_000)] = 100
    energy_refill: Annotated[float, about("Energy regained each second.", 0, 1000)] = 8
    dash_cooldown: Annotated[float, about("Seconds between dashes.", 0.1, 60)] = 0.6
    weapons: Annotated[tuple[str, ...], refers_to("weapons", "Up to two to start with.")] = ()
    items: Annotated[tuple[str, ...], refers_to("items", "Up to two to start with.")] = ()
    ability: Annotated[Ability | None, about("Used with the right button.")] = None
    passive: Annotated[
        str, about("A sentence on what its `stats` and handlers do."), for_players
    ] = ""
    stats: Bonuses = field(default_factory=dict)
    unlock: Annotated[
        str, refers_to("unlocks", "The lobby offers it only to one who has this.")
    ] = ""


class StatusEffect(Content, frozen=True, kw_only=True):
    """A passing state of an entity. Giving it again starts its time afresh."""

    kind = "status_effects"
    seconds: Annotated[float, about("How long it lasts.", 0.01, LARGEST)] = 3
    prop: Annotated[str, refers_to("props", "Follows the entity meanwhile.")] = ""
    speed_factor: Annotated[float, about("On the entity's speed.", 0, 10)] = 1
    damage_factor: _Dealt = 1
    vulnerability: _Taken = 1
    damage_per_second: Annotated[
        float, about("Dealt twice a second, and at its end.", 0, LARGEST)
    ] = 0
    damage_type: _DamageType = "plain"
    stats: Bonuses = field(default_factory=dict)
    on: Annotated[Handlers, code("Handlers of (entity, event).")] = field(default_factory=dict)


class RoomGenerator(Content, frozen=True, kw_only=True):
    """Furnishes a room. Whatever it paints, every door and open tile stays reachable on foot."""

    kind = "room_generators"
    generate: Annotated[Callable[[Layout], object], code("Paints the layout.")]
    types: Annotated[tuple[str, ...], about("The room types that it makes.")] = ("fight",)
    width: Annotated[tuple[RoomSide, RoomSide], about("Least and most, in tiles.")] = (25, 33)
    height: Annotated[tuple[RoomSide, RoomSide], about("Least and most, in tiles.")] = (17, 23)
    icon: Annotated[str, refers_to("sprites", "Marks its rooms on the minimap.")] = ""
    first_floor: _Floor = 1
    side_room: Annotated[
        float, about("The chance that a floor gains a dead end for it, of its first type.", 0, 1)
    ] = 0
    floor_tags: Annotated[
        tuple[str, ...], about("Only floors whose plan has one of these tags. Empty is all.")
    ] = ()
    once: Annotated[bool, about("It makes at most one room, until the floors come round.")] = False
    turn: Annotated[bool, about("Half of its rooms have their width and height swapped.")] = False


class Substitute(Struct, frozen=True):
    """What a floor's rooms get in place of a thing, so that one room suits every floor."""

    placed: Annotated[str, refers_to("things", "What a room asks for, such as `base:any_lamp`.")]
    things: Annotated[tuple[str, ...], refers_to("things", "It gets one of these, or nothing.")]


class FloorPlan(Content, frozen=True, kw_only=True):
    """Which rooms a floor has, and what they are made of."""

    kind = "floor_plans"
    plan: Annotated[
        Callable[[Random, int], list[RoomPlan]],
        code("Lists the rooms of a numbered floor, the starting room first."),
    ]
    floors: Annotated[tuple[_Floor, ...], about("The floors that it serves. Empty is all.")] = ()
    after_floor: Annotated[
        int, about("It is a further floor after this one, and has the same number.", 0, 1000)
    ] = 0
    after: Annotated[
        str, refers_to("floor_plans", "The same, but only after a floor with this plan.")
    ] = ""
    mode: Annotated[
        str, refers_to("modes", "A mode that has plans of its own uses only those, and alone.")
    ] = ""
    branches_from: Annotated[
        tuple[str, ...], about("The room types to which generators may add side rooms.")
    ] = ()
    ground: Annotated[str, refers_to("tiles", "What `ground` paints.")]
    wall: Annotated[str, refers_to("tiles", "What `wall` paints.")]
    pit: Annotated[str, refers_to("tiles", "What `pit` paints. Empty uses the wall.")] = ""
    paving: Annotated[str, refers_to("tiles", "What `paving` paints. Empty uses the ground.")] = ""
    ambient: Annotated[Colour, about("The light where nothing shines.")] = "#8088a8"
    music: Annotated[str, refers_to("sounds", "Played in a loop.")] = ""
    music_layer: Annotated[
        str, refers_to("sounds", "A loop as long as `music`, added to it while a room is locked.")
    ] = ""
    substitutes: Annotated[
        tuple[Substitute, ...], about("Its own versions of things that rooms are generated with.")
    ] = ()

    @property
    def is_inserted(self) -> bool:
        """Whether it comes after another floor. Several there come in the order of their ids."""
        return bool(self.after or self.after_floor)

    @property
    def paints(self) -> dict[str, str]:
        """The tiles that `ground`, `wall`, `pit` and `paving` stand for."""
        return {
            "ground": self.ground, "wall": self.wall,
            "pit": self.pit or self.wall, "paving": self.paving or self.ground,
        }  # fmt: skip


class StoryPage(Struct, frozen=True, forbid_unknown_fields=True):
    """A picture with a few lines under it."""

    picture: Annotated[str, refers_to("sprites", "It is enlarged to fit, and its `idle` plays.")]
    text: Annotated[str, about("A sentence or two."), for_players]


_Story = Annotated[tuple[StoryPage, ...], Meta(max_length=12)]


class Mode(Content, frozen=True, kw_only=True):
    """The rules of a run. The one with the greatest weight is played unless another is chosen."""

    kind = "modes"
    setup: Annotated[
        Callable[[Game], object], code("Sets handlers and timers, before any player or room.")
    ]
    won: Annotated[Callable[[Game], bool], code("Asked after every tick, before `lost`.")]
    lost: Annotated[Callable[[Game], bool], code("Asked after every tick.")]
    floors: Annotated[int, about("The length of a run, unless another is asked for.", 1, 1000)] = 1
    floors_called: Annotated[str, about("What the summary calls those cleared."), for_players] = (
        "Floors"
    )
    saved: Annotated[bool, about("Its runs are saved and recorded, and earn embers.")] = True
    difficulties: Annotated[
        tuple[str, ...],
        Meta(max_length=9, description="For the lobby, easiest first. The middle one is usual."),
        for_players,
    ] = ()
    without_mechanics: Annotated[
        tuple[str, ...],
        about("Those that it does not use, such as `dash`, `energy` or `weakness`."),
    ] = ()
    hidden_widgets: Annotated[
        tuple[str, ...], about("The ids of the HUD's widgets that it hides, such as `base:coins`.")
    ] = ()
    revival_hint: Annotated[
        str, about("Tells a dead player how they may come back."), for_players
    ] = ""
    opening: Annotated[_Story, about("Shown in the lobby, once to each profile.")] = ()
    ending: Annotated[_Story, about("Shown to those who have won, before the summary.")] = ()


class Unlock(Content, frozen=True, kw_only=True):
    """What a profile buys with embers or earns, and then has in every run."""

    kind = "unlocks"
    icon: Annotated[str, refers_to("sprites", "Shown beside it.")] = ""
    price: Annotated[int, about("In embers. With 0, only an achievement gives it.", 0, 100_000)] = (
        30
    )
    apply: Annotated[
        Callable[[Player], object] | None, code("Called for each new character that has it.")
    ] = None
    mode: _Mode = ""


class ChatCommand(Content, frozen=True, kw_only=True):
    """Typed in chat as a slash and the id's name."""

    kind = "chat_commands"
    run: Annotated[
        Callable[[Player, str], str | None], code("Gets the rest of the line; returns an answer.")
    ]
    admin: Annotated[bool, about("Only admins may use it.")] = False
    mode: _Mode = ""


class HudWidget(Content, frozen=True, kw_only=True):
    """A part of the HUD: a line of text, a bar, or any tree of widgets. All the HUD is such."""

    kind = "hud_widgets"
    text: Annotated[
        Callable[[Player], str] | None, code("Asked ten times a second. Empty hides a line.")
    ] = None
    icon: Annotated[str, refers_to("sprites", "Shown before the text.")] = ""
    bar: Annotated[
        Callable[[Player], float | None] | None, code("How full it is, from 0 to 1. None hides it.")
    ] = None
    content: Annotated[
        Callable[[Player], Widget | None] | None,
        code("Gives widgets in place of all else, or None. Asked ten times a second."),
    ] = None
    part: Annotated[
        str, one_of("With no `text` or `bar`, the `part` that it shows.", *PARTS, optional=True)
    ] = ""
    place: Annotated[
        str,
        one_of(
            "`map` is under the minimap, `vitals` with the health, and `usual` a part's own place.",
            *("map", "vitals", "usual", *PLACES),
        ),
    ] = "map"
    x: Nudge = 0
    y: Nudge = 0
    order: Annotated[int, about("In its place, the lowest is nearest the edge.", -1000, 1000)] = 0
    modal: Annotated[bool, about("While it is shown, it takes the player's input.")] = False
    on_close: Annotated[
        Callable[[Player], object] | None, code("Called when a player backs out of a modal one.")
    ] = None
    colour: Annotated[Colour, about("Of its bar, or with none, of its text.")] = "#ffffff"
    mechanic: Annotated[str, about("It is hidden in a mode that is without this one.")] = ""
    mode: _Mode = ""


class Action(Content, frozen=True, kw_only=True):
    """Something to do with a key, which each player can rebind."""

    kind = "actions"
    run: Annotated[
        Callable[[Player, float, float], object], code("Gets the player and the point aimed at.")
    ]
    on_drag: Annotated[
        Callable[[Player, float, float, float, float], object] | None,
        code("Gets two corners of a box that is dragged with its key down. A click is then `run`."),
    ] = None
    on_release: Annotated[
        Callable[[Player, float, float], object] | None, code("As `run`, when its key is let go.")
    ] = None
    keys: Annotated[
        tuple[_Button, ...],
        Meta(max_length=2, description="Up to two, by their places on a US keyboard."),
    ] = ()
    pad: Annotated[
        str,
        Meta(
            pattern=r"^(pad_[a-z_]{1,28})?\Z",
            description="A gamepad's button.",
            examples=["pad_face_b", "pad_lstick"],
        ),
    ] = ""
    control: Annotated[
        str,
        Meta(
            pattern=r"^(up|down|left|right|use|ability|dash|interact|drop)?\Z",
            description="A control of the game's whose buttons it takes over, for `actions_only`.",
            examples=["up", "down", "left", "right", "use", "ability", "dash", "interact", "drop"],
        ),
    ] = ""
    when: Annotated[
        Callable[[Player], bool] | None, code("Whether a player has it. Asked ten times a second.")
    ] = None
    repeats: Annotated[bool, about("Holding its key repeats it.")] = False
    hint: Annotated[bool, about("The HUD shows its key and name, but for under a prompt.")] = False
    admin: Annotated[bool, about("Only admins may use it.")] = False
    mode: _Mode = ""


class System(Content, frozen=True, kw_only=True):
    """Acts on each entity that has a component, in the rooms where players are."""

    kind = "systems"
    component: Annotated[type[Component], code("The component that it is for.")]
    run: Annotated[Callable[[Entity, Any], object], code("Gets an entity and its component.")]
    interval: Annotated[float, about("Seconds between its turns.", 0, 600)] = 0.1
    mode: _Mode = ""


class Custom(Content, frozen=True, kw_only=True):
    """Subclass it for a kind of your own. It is checked, and `game.content` lists it."""

    kind = "custom"

    def check(self, find: Lookup) -> None:
        """Raise `Mistake` if it does not fit with the rest. `find` takes a kind and an id."""


class Change(Struct, frozen=True):
    """New values for some fields of a definition, usually another plugin's.

    `on` adds to its handlers, and `components` replaces only those of the same types.
    """

    kind: Annotated[str, about("Such as `enemies`.")]
    id: Annotated[str, about("The definition to change.")]
    fields: Annotated[dict[str, Any], about("The new values, by field.")]
