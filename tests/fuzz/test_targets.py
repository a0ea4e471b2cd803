"""The targets still fit the readers. This needs no atheris."""

import contextlib
import random

import pytest

from fuzz.cases import Unclear, clear
from fuzz.mutation import Mutator
from fuzz.targets import NAMES, make_target


@pytest.mark.parametrize("name", NAMES)
def test_a_target_takes_its_seeds_and_refuses_noise(name, registry, tmp_path, monkeypatch):
    monkeypatch.setenv("TORCHFALL_HOME", str(tmp_path / "home"))
    with contextlib.closing(make_target(name, tmp_path, registry)) as target:
        for seed in target.seeds:
            assert not target.use(seed), seed.setting
        assert target.use(seed._replace(parts=[b"\xc1"]))
        mutator = Mutator(target, lambda data: data)
        assert any(mutator(seed, random.Random(number)) != seed for number in range(9))


def test_one_of_pythons_own_errors_is_no_refusal():
    with pytest.raises(Unclear):
        clear("m: KeyError: 'grid'")
