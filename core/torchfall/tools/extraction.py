"""Finds the texts of a mod or a plugin, and writes gettext's template and catalogs for them."""

import ast
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

import polib
from msgspec import Struct
from msgspec.structs import astuple

from torchfall import api
from torchfall.content.catalogs import language_code, parse_po
from torchfall.content.registry import KINDS, Registry
from torchfall.errors import Mistake
from torchfall.folders import write_output
from torchfall.records.report import counter_label
from torchfall.tools.mod_text import ModText
from torchfall.tools.selected_mods import SelectedMods
from torchfall.tools.words import DAMAGE_TYPE, TAG, words_in
from torchfall.translatable import PLACEHOLDER, Translatable

UNSEEN_KINDS = "tiles", "room_generators", "systems", "hud_widgets", "custom"
"""Players are never shown their names and descriptions."""
_NO_PLURAL, _FROM_TWO = "nplurals=1; plural=0;", "nplurals=2; plural=(n > 1);"
_SLAVIC = "n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);"
PLURAL_RULES = {
    **dict.fromkeys(("ja", "ko", "zh", "th", "vi", "id"), _NO_PLURAL),
    **dict.fromkeys(("fr", "pt_BR"), _FROM_TWO),
    **dict.fromkeys(("ru", "uk"), f"nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : {_SLAVIC}"),
    "pl": f"nplurals=3; plural=(n==1 ? 0 : {_SLAVIC}",
}
USUAL_RULE = "nplurals=2; plural=(n != 1);"
_STRING = r"""(?:"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')"""
_STRINGS = rf"{_STRING}(?:\s*\.\.\s*{_STRING})*"
_COUNTER = r"""\badd_to_counter\(\s*["']([\w:]+)["']"""
_LUA_CALL = rf"\b(tr\s*\(?\s*{_STRINGS}|trn\s*\(\s*{_STRINGS}\s*,\s*{_STRINGS})"


class Text(NamedTuple):
    """`where` is a file, or the id of a definition."""

    template: str
    plural: str
    where: str


def in_python(module: Path) -> Iterator[Text]:
    """Each `tr` and `trn` of a literal text in a file, or in the package of an `__init__.py`."""
    folder = module.parent if module.name == "__init__.py" else module
    for path in sorted(folder.rglob("*.py")) or [module]:
        where, source = path.relative_to(folder.parent).as_posix(), path.read_bytes()
        for name in re.findall(_COUNTER, source.decode(errors="replace")):
            yield Text(counter_label(name), "", where)
        nodes = ast.walk(ast.parse(source)) if re.search(rb"\btrn?\(", source) else ()
        for call in sorted((n for n in nodes if isinstance(n, ast.Call)), key=lambda n: n.lineno):
            name = getattr(call.func, "id", getattr(call.func, "attr", ""))
            forms = [getattr(each, "value", None) for each in call.args[: 1 + (name == "trn")]]
            if name in ("tr", "trn") and forms and all(isinstance(each, str) for each in forms):
                yield Text(str(forms[0]), "".join(map(str, forms[1:])), where)


def _lua_value(literals: str) -> str:
    joined = "".join(each[1:-1] for each in re.findall(_STRING, literals))
    return re.sub(r"""\\(["'\\])""", r"\1", joined)


def in_lua(text: ModText) -> Iterator[Text]:
    for call, where in text.find(_LUA_CALL, ".lua"):
        template, *plural = map(_lua_value, re.findall(_STRINGS, call))
        yield Text(template, "".join(plural), where.rpartition(":")[0])
    for name, where in text.find(_COUNTER):
        yield Text(counter_label(name), "", where.rpartition(":")[0])


def in_value(value: object) -> Iterator[Translatable]:
    if isinstance(value, Translatable):
        yield value
    parts = astuple(value) if isinstance(value, Struct) else value
    parts = value.arguments if isinstance(value, Translatable) else parts
    if isinstance(parts, Mapping | tuple | list):
        for part in parts.values() if isinstance(parts, Mapping) else parts:
            yield from in_value(part)


def in_definitions(registry: Registry, namespace: str) -> Iterator[Text]:
    """With the damage types and the relics' families, which cards show."""
    domain = "" if namespace == "base" else namespace
    built_in = (each for each in registry["things"].values() if each.id.startswith("base:"))
    known = {word for each in built_in for _, word in words_in(each)} if domain else set()
    for kind, each in ((name, found) for name in KINDS for found in registry[name].values()):
        is_own = (each.id.rpartition(":")[0] or "base") == namespace
        unseen = (each.name, each.description) if kind in UNSEEN_KINDS else ()
        for text in (text for text in in_value(each) if not any(text is it for it in unseen)):
            if text.domain == domain or (is_own and not text.domain):
                yield Text(text.template, text.plural, each.id)
        for family, word in words_in(each) if is_own else ():
            is_shown = family == DAMAGE_TYPE or (family == TAG and isinstance(each, api.Relic))
            if is_shown and word not in known:
                yield Text(word, "", each.id)


def mod_template(selected: SelectedMods) -> polib.POFile:
    (source,) = selected.sources
    with selected.load() as mods:
        if mods.faults:
            raise Mistake(f"nothing was written: {mods.faults[0]}")
        (report,) = (each for each in mods.reports(None) if each.name == source.name)
        texts = [Text(report.description, "", "mod.toml")]
        texts += [Text(text, "", each.name) for each in report.settings for text in each.texts]
        texts += in_definitions(mods.registry, source.name)
    return template_of(source.name, [*texts, *in_lua(ModText(source))])


def template_of(name: str, texts: Iterable[Text]) -> polib.POFile:
    """It has no dates or line numbers, so that it changes only when a text does."""
    file, entries = polib.POFile(wrapwidth=0), dict[str, polib.POEntry]()
    file.metadata = {
        "Project-Id-Version": name,
        "MIME-Version": "1.0",
        "Content-Type": "text/plain; charset=UTF-8",
        "Content-Transfer-Encoding": "8bit",
    }
    for template, plural, where in texts:
        if any(letter.isalpha() for letter in PLACEHOLDER.sub("", template)):
            entry = entries.setdefault(template, polib.POEntry(msgid=template, comment=where))
            entry.flags = ["python-brace-format"] if PLACEHOLDER.search(template + plural) else []
            if plural:
                entry.msgid_plural, entry.msgstr_plural = plural, {0: "", 1: ""}
    file.extend(entries.values())
    return file


def _merged(template: polib.POFile, code: str, path: Path) -> polib.POFile:
    """A translation whose text has gone is kept, as obsolete."""
    file = parse_po(path.name, path.read_bytes()) if path.exists() else polib.POFile()
    rule = PLURAL_RULES.get(code) or PLURAL_RULES.get(code.partition("_")[0], USUAL_RULE)
    file.metadata = {"Language": code, "Plural-Forms": rule} | file.metadata | template.metadata
    count = re.search(r"nplurals\s*=\s*(\d)", file.metadata["Plural-Forms"])
    file.wrapwidth = 0
    file.merge(template)
    for entry in (each for each in file if each.msgid_plural):
        forms = range(int(count[1]) if count else 2)
        entry.msgstr_plural = {form: entry.msgstr_plural.get(form, "") for form in forms}
    file[:] = (e for e in file if not e.obsolete or e.msgstr or any(e.msgstr_plural.values()))
    return file


def write_catalogs(template: polib.POFile, path: Path, new: Iterable[str] = ()) -> list[Path]:
    """Write the template, and bring each catalog beside it up to date. All are read first."""
    present = (each for each in path.parent.glob("*") if each.suffix.lower() == ".po")
    paths = {code: path.with_name(f"{code}.po") for code in new}
    paths |= {code: each for each in sorted(present) if (code := language_code(each.stem))}
    files = {path: template} | {each: _merged(template, code, each) for code, each in paths.items()}
    path.parent.mkdir(parents=True, exist_ok=True)
    for each, file in files.items():
        write_output(each, str(file).encode())
    return list(files)
