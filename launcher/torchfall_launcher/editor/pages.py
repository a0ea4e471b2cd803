"""The pages of a mod, one for each file or definition: listing, making, copying, deleting."""

import contextlib
import posixpath
import tomllib
from collections.abc import Iterator, Sequence
from fnmatch import fnmatch
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from torchfall import api
from torchfall.content.data import belongs_to, files_of
from torchfall.content.lookup import RegistryLookup
from torchfall.content.registry import singular
from torchfall.content.sheets import Sheet
from torchfall.content.toml_definitions import WRITABLE
from torchfall.errors import Mistake
from torchfall.folders import portable
from torchfall.lua.manifest import ModManifest, mod_name
from torchfall.lua.sources import MANIFEST
from torchfall.text import field_name, folded
from torchfall.toml_editing import edit_toml, value_at
from torchfall.toml_statements import Keys
from torchfall.translatable import tr
from torchfall_launcher.editor.draft import Draft

TEST_MODE, TOWER = "base:sandbox", tr("Tower")


def title_of(kind: type[api.Content]) -> str:
    """This and `asking_for` reach translators through `form_texts`."""
    return tr(singular(kind).capitalize())


def asking_for(title: str) -> str:
    return tr(f"New {title.lower()}")


def _must_be_seen(thing: api.Thing) -> bool:
    return thing.kind != "props" or thing.get(api.Shooter) is not None


class DefinitionsFile(api.Document):
    """A TOML file of definitions, such as enemies and items."""

    title, patterns, home = tr("Definitions"), ("content/*.toml",), "content/{name}.toml"

    def problems(self) -> list[api.Problem]:
        own = (t for t in self.content(api.Thing) if t.id.startswith(f"{self.files.namespace}:"))
        unseen = (each for each in own if not each.sprite and _must_be_seen(each))
        return [
            api.Problem(tr("{name} has no sprite, and is not seen.", name=each.name))
            for each in unseen
        ]

    def trial(self, keys: Sequence[str | int]) -> tuple[str, dict[str, Any]]:
        return TEST_MODE, {"thing": f"{self.files.namespace}:{keys[1]}"} if keys else {}


class ManifestFile(api.Document):
    """The mod's `mod.toml`."""

    title, patterns, table = tr("About the mod"), (MANIFEST,), ModManifest


class SpriteFile(api.Document):
    """A sprite's PNG. Its table is in the TOML file beside it."""

    title, patterns, table = tr("Sprite"), ("sprites/*.png",), Sheet


class Page(NamedTuple):
    """Something that can be opened: a file, or with `keys`, one definition in a file."""

    document: type[api.Document]
    path: str
    keys: Keys = ()

    @property
    def kind(self) -> type[api.Content] | None:
        return WRITABLE[field_name(str(self.keys[0]))] if self.keys else None

    @property
    def title(self) -> str:
        return title_of(self.kind) if self.kind else self.document.title

    @property
    def name(self) -> str:
        path, home = PurePosixPath(self.path), self.document.home
        is_named = not home or "{name}" in PurePosixPath(home).name
        return str(self.keys[1]) if self.keys else path.stem if is_named else path.parent.name


def documents(draft: Draft) -> list[type[api.Document]]:
    return [document for each in draft.formats for document in each.documents]


def _definitions(draft: Draft, path: str) -> list[Page]:
    """A file that cannot be read, or defines nothing, is one page."""
    found = []
    with contextlib.suppress(Mistake, tomllib.TOMLDecodeError, RecursionError):
        for kind, table in tomllib.loads(draft.workspace.text(path)).items():
            if field_name(kind) in WRITABLE and isinstance(table, dict):
                found += [Page(DefinitionsFile, path, (kind, id)) for id in table]
    return found or [Page(DefinitionsFile, path)]


def pages_of(draft: Draft) -> Iterator[Page]:
    yield Page(ManifestFile, draft.workspace.spelt(MANIFEST))
    known: list[type[api.Document]] = [*documents(draft), DefinitionsFile, SpriteFile]
    for document in known:
        for path in sorted(draft.workspace.files):
            if any(fnmatch(folded(path), each) for each in document.patterns):
                yield from (
                    _definitions(draft, path)
                    if document is DefinitionsFile
                    else [Page(document, path)]
                )


def opened(draft: Draft, page: Page) -> api.Document:
    files, registry = {page.path: b""} | draft.workspace.files, draft.mods.registry
    format = next((each for each in draft.formats if belongs_to(page.path, each)), draft.formats[0])
    texts = files_of(format, draft.source.name, files)
    return page.document(page.path, texts, registry.all, RegistryLookup(registry))


def table_path(draft: Draft, page: Page) -> str:
    beside = f"{posixpath.splitext(page.path)[0]}.toml"
    return draft.workspace.spelt(beside) if page.document is SpriteFile else page.path


def _paths_of(draft: Draft, page: Page) -> list[str]:
    """A picture has the files beside it too, whether or not they are there."""
    exported = draft.workspace.spelt(f"{posixpath.splitext(page.path)[0]}.json")
    return [page.path, table_path(draft, page), *[exported] * (page.document is SpriteFile)]


def free_name(draft: Draft, typed: str, like: Page) -> str:
    """Raises `Mistake` if a page has it whose ids could be mistaken for the new one's."""

    def family(page: Page) -> object:
        return api.Thing if page.kind and issubclass(page.kind, api.Thing) else page.title

    if not (name := mod_name(typed)):
        raise Mistake(tr("a name needs a letter or a digit"))
    for page in pages_of(draft):
        if folded(page.name) == name and family(page) == family(like):
            raise Mistake(tr("{name} is there already ({kind})", name=name, kind=page.title))
    return portable(name)


def make_file(draft: Draft, document: type[api.Document], typed: str) -> Page:
    name = free_name(draft, typed, Page(document, ""))
    page = Page(document, draft.workspace.spelt(document.home.format(name=name, mod=draft.name)))
    if page.path in draft.workspace.files:
        raise Mistake(tr("the mod has one already, in {path}", path=page.path))
    draft.workspace.write(page.path, opened(draft, page).blank(typed))
    return page


def make_definition(draft: Draft, kind: str, typed: str, values: dict[str, Any]) -> Page:
    name = free_name(draft, typed, Page(DefinitionsFile, "", (kind, "")))
    path = draft.workspace.spelt(DefinitionsFile.home.format(name=kind))
    old = draft.workspace.text(path) or "version = 1\n"
    spelt = next((key for key in tomllib.loads(old) if field_name(key) == kind), kind)
    parts = values.get("components", {})
    if typed != name and typed != name.replace("_", " ").title():
        values = values | {"name": typed}
    text = edit_toml(old, (spelt, name), {k: v for k, v in values.items() if v is not parts})
    for part, fields in parts.items():  # each on a line of its own
        text = edit_toml(text, (spelt, name, "components", part), fields)
    draft.workspace.write(path, text)
    return Page(DefinitionsFile, path, (spelt, name))


def duplicate(draft: Draft, page: Page, typed: str) -> Page:
    workspace = draft.workspace
    if page.kind:
        values = value_at(tomllib.loads(workspace.text(page.path)), page.keys)
        return make_definition(draft, page.kind.kind, typed, values)
    name = free_name(draft, typed, page)
    paths = {p: str(PurePosixPath(p).with_stem(name)) for p in _paths_of(draft, page)}
    if any(workspace.spelt(path) in workspace.files for path in paths.values()):
        raise Mistake(tr("{name} is there already", name=paths[page.path]))
    workspace.change({new: workspace.files.get(old) for old, new in paths.items()})
    return page._replace(path=paths[page.path])


def users_of(draft: Draft, page: Page) -> list[str]:
    """The files that refer to what a page defines."""
    id = f"{draft.source.name}:{folded(page.name)}"
    lines = (each.line for each in draft.source.data.references if folded(each.id) == id)
    return sorted({line.partition(":")[0] for line in lines})


def delete(draft: Draft, page: Page) -> None:
    workspace = draft.workspace
    text = edit_toml(workspace.text(page.path), page.keys, None) if page.keys else ""
    if "#" in text or tomllib.loads(text).keys() - {"version"}:
        workspace.write(page.path, text)
    else:
        workspace.change(dict.fromkeys(_paths_of(draft, page)))
