"""Texts travel as templates, and each client draws them in its own language."""

import json

import msgspec
import polib
import pytest
from click.testing import CliRunner

from support.mods import EXAMPLES, write
from support.network import Table
from support.programs import ROOT
from torchfall.api import english, joined, tr, trn
from torchfall.client.translator import Translator
from torchfall.content.catalogs import read_catalog
from torchfall.errors import Mistake
from torchfall.lua.mod_folders import ModFolders
from torchfall.lua.mods import Mods
from torchfall.protocol import messages
from torchfall.render.atlas import Atlas
from torchfall.tools.extraction import mod_template
from torchfall.tools.selected_mods import SelectedMods
from torchfall_launcher import cli
from torchfall_launcher.locale.template import game_template
from torchfall_launcher.ui.font import Font
from torchfall_launcher.user import languages

RUSSIAN = """msgid ""
msgstr ""
"Plural-Forms: nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : n%10>=2 && n%10<=4 ? 1 : 2);\\n"

msgid "{name} has {n} key"
msgid_plural "{name} has {n} keys"
msgstr[0] "{name}: {n} ключ"
msgstr[1] "{name}: {n} ключа"
msgstr[2] "{name}: {n} ключей"

msgid "Imp"
msgstr "Бес"

msgid "Beware of {foe}"
msgstr "Берегись: {foe}"

msgid "Hello, {name}"
msgstr "Привет, {nmae}"
"""
MOD = """
    local tr, trn = game.tr, game.trn
    game.enemy("imp", { sprite = "base:bat" })
    game.chat_command("keys", { run = function(player)
      player:tell(trn("{name} has {n} key", "{name} has {n} keys", 22, { name = player.name }))
      player:tell(tr("Beware of {foe}", { foe = game.find("enemies", "imp").name }))
      player:tell(tr("Hello, " .. "{name}", { name = player.name })) -- tr("a comment")
    end })
"""


def run(*words):
    return CliRunner().invoke(cli.torchfall, list(map(str, words)), catch_exceptions=False)


def test_each_player_of_a_server_reads_a_mod_in_their_own_language(registry, asset_cache, tmp_path):
    write(tmp_path, {"m/init.lua": MOD})
    (tmp_path / "m" / "locale").mkdir()
    (tmp_path / "m" / "locale" / "ru.po").write_text(RUSSIAN, "utf-8")
    with (
        Mods(registry, ModFolders([tmp_path])) as mods,
        Table(registry, asset_cache, mods=mods) as table,
    ):
        imp = table.join("Imp")  # whose name is also the enemy's
        table.start()
        imp.session.notices.clear()
        imp.send(messages.Say("/keys"))
        table.until(lambda: len(imp.session.notices) >= 3)
        table.leave(imp)
        ada = table.join("Ada")
        table.ready(ada)
        table.until(lambda: ada.session.view.complete or ada.send(messages.Start()))
        ada.send(messages.Say("/keys"))
        table.until(lambda: "Hello, Ada" in [each.text for each in ada.session.notices])
    russian = Translator("ru")
    russian.follow(ada.session.catalog.translations, ada.session.downloads)
    lines = [each.text for each in ada.session.notices][-3:]
    assert list(map(Translator(), lines)) == ["Ada has 22 keys", "Beware of Imp", "Hello, Ada"]
    assert list(map(russian, lines)) == ["Ada: 22 ключа", "Берегись: Бес", "Hello, Ada"]
    assert russian(imp.session.notices[0].text) == "Imp: 22 ключа"

    warnings = run("mod", "check", tmp_path / "m").stdout
    assert "locale/ru.po, line 17: 'Hello, {name}' stays English" in warnings
    assert "the English text has no {nmae}" in warnings
    run("mod", "texts", tmp_path / "m", "--language", "pt-br")
    written = {path.name: polib.pofile(str(path)) for path in tmp_path.glob("m/locale/*")}
    texts = {"Imp", "Keys", "{name} has {n} key", "Beware of {foe}", "Hello, {name}"}
    assert {name: {e.msgid for e in file} for name, file in written.items()} == dict.fromkeys(
        ("m.pot", "ru.po", "pt_BR.po"), texts
    )
    assert written["ru.po"].find("Imp").msgstr == "Бес"


def test_a_refusal_is_translatable_and_a_players_words_are_not(registry):
    german = languages.translator_for("de")
    with Table(registry, max_players=1) as table:
        ada = table.join("Ada")
        refusal = table.refusal("Ben")
        assert refusal == "The game is full: it has room for 1." != german(refusal)
        assert german(table.answer(ada, messages.Say(tr("Settings")))) == "Settings"
    assert german(tr("Settings")) == "Einstellungen"


def test_parts_stay_translatable_and_a_text_is_its_english():
    russian = Translator("ru", read_catalog("ru.po", RUSSIAN.encode()))
    keys = trn("{name} has {n} key", "{name} has {n} keys", 1, name="{n}")
    text = "- " + joined(", ", [tr("Imp"), "Imp", keys]) + "!"
    assert (text, russian(text)) == ("- Imp, Imp, {n} has 1 key!", "- Бес, Imp, {n}: 1 ключ!")
    assert type(english(text)) is str
    decode = messages.Decoder(messages.FromServer, translatable=True)
    assert russian(decode(messages.encode(messages.Notice("line", text))).text) == russian(text)


@pytest.mark.parametrize("levels, placeholders", [(20, 1), (4, 100)])
def test_a_text_that_is_too_deep_or_would_swell_is_refused(levels, placeholders):
    parts = "a"
    for _ in range(levels):
        parts = ["{x}" * placeholders, {"x": parts}, "", ""]
    text = msgspec.msgpack.Ext(2, msgspec.msgpack.encode(parts))
    with pytest.raises(messages.Malformed):
        decode = messages.Decoder(messages.FromServer, translatable=True)
        decode(msgspec.msgpack.encode(["Notice", "line", text, ""]))


def test_a_catalog_is_read_as_people_save_it_or_its_line_is_named():
    forms = read_catalog("ru.po", RUSSIAN.encode()).forms
    for data in (RUSSIAN.encode("utf-8-sig"), ("\n\n" + RUSSIAN).replace("\n", "\r\n").encode()):
        assert read_catalog("ru.po", data).forms == forms
    for text, error in (
        (RUSSIAN.replace('msgid "Imp"', "Imp"), "ru.po, line 11"),
        (RUSSIAN.replace("n%10==1", "exit()"), "Plural-Forms"),
    ):
        with pytest.raises(Mistake, match=error):
            read_catalog("ru.po", text.encode())
    with pytest.raises(Mistake, match="UTF-8"):
        read_catalog("ru.po", RUSSIAN.encode("cp1251"))


@pytest.mark.parametrize(
    "system, code",
    [("de_AT.UTF-8", "de"), ("xx:pt_PT", "pt_BR"), ("zh-Hans", "zh_CN"), ("C", "en")],
)
def test_the_first_start_follows_the_system(monkeypatch, system, code):
    monkeypatch.setenv("LANGUAGE", system)
    assert languages.translator_for("").language == code


def test_the_templates_are_current_and_no_translation_is_faulty(registry):
    def texts(file):
        return {(each.msgid, each.msgid_plural) for each in file}

    templates = {languages.TEMPLATE: game_template(registry)}
    for name in EXAMPLES:
        selected = SelectedMods([str(ROOT / "mods" / name)], "", registry)
        templates[ROOT / "mods" / name / "locale" / f"{name}.pot"] = mod_template(selected)
    for path, template in templates.items():
        assert texts(polib.pofile(str(path))) == texts(template), "see docs/languages.md"
        for code in languages.NAMES.keys() - {"en"}:
            data = path.with_name(f"{code}.po").read_bytes()
            assert b"Model-translated" in data and read_catalog(code, data).warnings == []


def test_the_commands_list_languages_and_translate_content(tmp_path):
    listed = json.loads(run("languages", "--json").stdout)
    assert {each["code"] for each in listed if each["translated"] > 0.9} == set(languages.NAMES)
    content = json.loads(run("content", "--mods", tmp_path, "--language", "DE", "--json").stdout)
    assert {each["id"]: each["name"] for each in content["weapons"]}["base:sword"] == "Schwert"


def test_lines_break_by_unicodes_rules_and_every_script_has_its_letters():
    font = Font(Atlas())
    font.unit, text = 2, "「たいまつ」が消えると、ゲームは終わります。もう一度、挑戦しましょう。"
    for width in range(30, 120, 7):
        lines = font.wrapped(text, width)
        assert "".join(lines) == text and max(map(font.width, lines)) <= width
        assert not any(line[0] in "、。」" or line[-1] == "「" for line in lines)
    assert font.wrapped("well-known torches", 62) == ["well-known", "torches"]
    frames = [letter.frame for letter, _ in font.layout("火把松明횃불Жß\U0010fffd")[0]]
    assert len(set(frames)) == len(frames)
