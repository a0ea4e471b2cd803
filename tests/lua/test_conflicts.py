"""Mods that conflict never run together."""

import pytest


def mods(**manifests):
    files = {f"{name}/mod.toml": text for name, text in manifests.items()}
    return files | {f"{name}/init.lua": "storage.loaded = true" for name in manifests}


def against(name, versions="*"):
    return f'conflicts = {{ {name} = "{versions}" }}\n'


@pytest.mark.parametrize(
    ("files", "reasons"),
    [
        (
            mods(a=against("B", "<2"), b='version = "1.5"'),
            {"a": "it conflicts with b 1.5; switch one of them off"},
        ),
        (mods(a=against("b", "<2"), b='version = "2"', c=against("absent")), {}),
        (
            mods(a=against("b"), b=against("a")),
            {"b": "it conflicts with a; switch one of them off"},
        ),
        (
            mods(a="", b=against("a"), c=against("b"), d='requires = { b = "*" }'),
            {
                "b": "it conflicts with a; switch one of them off",
                "d": "it needs b, which is skipped",
            },
        ),
        (
            mods(a=against("b"), b='requires = { a = "*" }'),
            {"b": "it needs a, which conflicts with it"},
        ),
        (mods(a=against("levels")), {"a": "it conflicts with the plugin levels"}),
    ],
)
def test_the_one_left_out_says_why(modded, files, reasons):
    game = modded(files)
    reports = game.mods.reports()
    assert {each.name: each.errors[0] for each in reports if each.state != "on"} == reasons
    assert [each.name for each in reports if not game.storage(each.name)] == list(reasons)


def test_a_mod_that_does_not_load_keeps_no_other_out(modded):
    game = modded(mods(a=against("b"), b="") | {"b/init.lua": "if"})
    assert game.mods.names == ["a"]
    game.save({"b/init.lua": ""})
    assert game.mods.names == ["b"]


def test_a_bad_range_is_an_error_in_the_manifest(modded):
    (fault,) = modded(mods(a=against("b", "new"))).mods.faults
    assert fault.where.startswith("mod.toml") and "new" in fault.message
