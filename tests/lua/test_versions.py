"""Versions, ranges and optional dependencies."""

import itertools

import pytest
from packaging.specifiers import SpecifierSet

from torchfall.errors import Mistake
from torchfall.lua.manifest import checked
from torchfall.lua.versions import fits

RISING = (
    "0.9.9 1.0.0-0 1.0.0-1 1.0.0-0a.7 1.0.0-SNAPSHOT 1.0.0-alpha 1.0.0-alpha.1 1.0.0-alpha.beta"
    " 1.0.0-beta 1.0.0-beta.2 1.0.0-beta.11 1.0.0-rc.1 1.0.0-x-y.z 1.0.0 1.0.1+b--7 1.10.0"
)


def test_versions_have_the_order_of_semantic_versioning():
    for low, high in itertools.combinations(RISING.split(), 2):
        assert fits(low, f"<{high}") and fits(high, f">{low}") and fits(low, f"!={high}")
        assert not (fits(low, f">={high}") or fits(high, f"<={low}") or fits(low, high))


@pytest.mark.parametrize(
    ("wanted", "inside", "outside"),
    [
        ("1.2", "1.2.0 v1.2 1.2.0+a-b.c", "1.2.1 1.2.0-1"),
        (">=1.0, <2", "1 1.9.0-SNAPSHOT 1.2.3.4", "2.0.0-beta 2.0.0-SNAPSHOT 1.0.0-1"),
        (">= 1.2.0 <1.4.0", "1.3.0", "1.4.0 1.1"),
        ("^1.2", "1.2.0 1.9.9", "1.1.9 2.0.0-0"),
        ("^0.2.1", "0.2.5", "0.3.0 0.2.0"),
        ("~1.2.3", "1.2.9", "1.3.0 1.2.2"),
        ("~=1.2", "1.9 1.3.0-SNAPSHOT", "2.0 1.1"),
        ("1.x", "1.0.0 1.5.0-x", "2.0.0 0.9"),
        ("!=1.*", "2.0.0-x", "1.1.0-x"),
        ("1.0 - 1.4 || =3", "1.4 3.0.0", "2"),
    ],
)
def test_ranges(wanted, inside, outside):
    assert all(fits(each, wanted) for each in inside.split())
    assert not any(fits(each, wanted) for each in outside.split())


def test_what_python_accepts_is_accepted():
    versions = (
        "0 1 1.0 v1.0.0 1.0.0.1 1.0rc1 1.0.0-rc.1 1.0.0-beta2 1.0.0-beta10 1.0.dev3 1.0.0-dev"
        " 1.0.post1 1.0-1 1!0.1 01.02 2024.10 1.0.0+local 1.0.0_a1 2"
    )
    signs = "==", "!=", "<", "<=", ">", ">=", "===", "~="
    for version, sign, bound in itertools.product(versions.split(), signs, versions.split()):
        if "+" not in bound and (sign != "~=" or "." in bound):
            wanted = f" {sign} {bound},"
            assert checked({"version": version, "requires": {"a": wanted}}).version == version
            if SpecifierSet(wanted).contains(version, prereleases=True):
                assert fits(version, wanted), (version, wanted)


@pytest.mark.parametrize("wanted", ["new", ">=", ">1.*", "1..2", "^", "1" * 5000, "=> 1"])
def test_a_bad_range_is_named(wanted):
    with pytest.raises(Mistake, match="a range is such as"):
        checked({"requires": {"a": wanted}})


def asking(**manifests):
    """Each mod notes whether the one that it names as optional is there."""
    files = {}
    for name, (other, more) in manifests.items():
        files[f"{name}/mod.toml"] = f'optional = {{ {other} = ">=0" }}\n{more}'
        files[f"{name}/init.lua"] = f"""
            storage.found = game.has_mod("{other}")
            game.on("run_started", function() game.announce("{name}") end)
        """
    return files


def test_optional_mods_may_name_each_other(modded):
    game = modded(
        asking(
            a=("B", ""),
            b=("a", ""),
            add_on=("add_on", 'requires = { library = "*" }'),
            library=("add_on", ""),
        )
    )
    assert [text for _, text, _ in game.player.notices] == ["a", "library", "add_on", "b"]
    assert all(game.storage(name)["found"] for name in ("a", "b", "add_on", "library"))
    assert game.faults == []


@pytest.mark.parametrize("other", ["a", "z"], ids=["earlier", "later"])
@pytest.mark.parametrize(
    ("manifest", "script"),
    [
        ("", "error('no')"),
        ("", "game.enemy('imp', { sprite = 'absent' })"),
        ("", "while true do end"),
        ('version = "0.0.0-1"', ""),
        ("version = ", ""),
        ("starts_off = true", ""),
        ('requires = { absent = "*" }', ""),
        ('requires = { OTHER = "*" }', ""),
    ],
)
def test_an_optional_mod_that_is_of_no_use_is_absent(modded, other, manifest, script):
    files = asking(subject=(other, ""), **{other: ("subject", manifest.replace("OTHER", other))})
    game = modded(files | {f"{other}/init.lua": script})
    assert (game.report().state, game.storage()) == ("on", {"found": False})
    game.save(asking(**{other: ("subject", "")}))
    assert (game.report().state, game.storage()) == ("on", {"found": True})


def test_a_change_to_an_absent_optional_mod_is_left_out(modded):
    game = modded(
        {
            "subject/mod.toml": 'optional = { imps = "*" }',
            "subject/init.lua": 'game.change("enemies", "imps:imp", { health = 77 })',
        }
    )
    assert game.faults == []
    game.save({"imps": 'game.enemy("imp", { sprite = "" })'})
    assert game.spawn("imps:imp").health == 77
