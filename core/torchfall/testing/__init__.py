"""For the tests of plugins. pytest finds the fixtures `bench` and `make_bench` by itself."""

from torchfall.modding.testing import Input
from torchfall.testing.bench import Bench

__all__ = ["Bench", "Input"]
