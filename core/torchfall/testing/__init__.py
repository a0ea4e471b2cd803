"""For the tests of plugins. pytest finds the fixtures `bench` and `make_bench` by itself."""

from torchfall.testing.bench import Bench
from torchfall.tools.mod_tests import Input

__all__ = ["Bench", "Input"]
