"""How gear, relics and status effects change a stat."""

from typing import Annotated

from msgspec import Struct

from torchfall.api.fields import LARGEST, about, refers_to


class Bonus(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A change to a stat, which is (base + adds) x (1 + percents) x factors, within its range."""

    add: Annotated[float, about("Added to the base.", -LARGEST, LARGEST)] = 0
    percent: Annotated[float, about("10 is a tenth more. These add up.", -100, 10_000)] = 0
    factor: Annotated[float, about("Multiplies all the rest.", 0, 100)] = 1


Bonuses = Annotated[dict[str, Bonus], refers_to("stats", "By stat, what it changes.")]
