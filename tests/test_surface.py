"""What was written against a release keeps working: no public name, argument or flag may go."""

import pytest

from support.surface import broken, promised, surface


@pytest.fixture(scope="module")
def offered():
    return surface()


def test_all_that_was_promised_is_still_there(offered):
    assert broken(promised(), offered) == []


def test_all_that_is_public_is_promised(offered):
    assert offered == promised(), "if this is meant to stay, run tests/support/surface.py"


@pytest.mark.parametrize(
    ("now", "is_kept"),
    [
        ("shoot(shot, angle=, *, count=)", True),
        ("shoot(shot=, angle=, count=, more=, *, spread=)", True),
        ("fire(shot, angle=, *, count=)", False),
        ("shoot", False),
        ("shoot(shot, angle=)", False),
        ("shoot(shot, angle, *, count=)", False),
        ("shoot(angle=, shot=, *, count=)", False),
        ("shoot(shot, *, angle=, count=)", False),
        ("shoot(shot, angle=, *, count=, spread)", False),
    ],
)
def test_a_promise_is_kept_while_every_old_call_fits(now, is_kept):
    assert (not broken(["shoot(shot, angle=, *, count=)"], [now])) == is_kept
