"""Lets a script's numbers into the tables, once they are known to be safe for a kernel."""

from torchfall.api.fields import LARGEST
from torchfall.errors import Mistake


def number(value: float, name: str, low: float = -LARGEST, high: float = LARGEST) -> float:
    if not low <= value <= high:
        raise Mistake(f"{name} must be a number from {low:g} to {high:g}, not {value!r}")
    return float(value)
