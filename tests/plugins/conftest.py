from functools import partial

import pytest

from support import arena_plugin


@pytest.fixture
def make_arena(make_bench):
    return partial(make_bench, plugins={"test": arena_plugin}, mode="test:calm")


@pytest.fixture
def arena(make_arena):
    """A `Bench` with a knight in a bare room, under no rules, where `test:dummy` can be spawned."""
    return make_arena()
