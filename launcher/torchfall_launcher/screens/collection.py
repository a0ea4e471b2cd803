"""What a profile has gathered: unlocks, achievements, and the codex of what it has met."""

from torchfall.protocol.catalog import AchievementInfo, CodexEntry, Line, ThingLook, UnlockInfo
from torchfall.render.batch import WHITE, colour
from torchfall.render.sprite_cache import SpriteCache
from torchfall.text import plain
from torchfall.translatable import joined, tr, trn
from torchfall_launcher.app import App
from torchfall_launcher.play.profile_sync import codex_key
from torchfall_launcher.screens.story import StoryDialog, story_key
from torchfall_launcher.ui import theme
from torchfall_launcher.ui.canvas import CENTRE, LEFT, RIGHT, Rect
from torchfall_launcher.ui.cards import RARITIES, TONES, kind_of
from torchfall_launcher.ui.dialogs import YesNoDialog, foot
from torchfall_launcher.ui.widgets import GREYED, ROW
from torchfall_launcher.user.achievements import progress_of, reward_of

TABS = (
    tr("Unlocks"),
    tr("Feats"),
    tr("Enemies"),
    tr("Weapons"),
    tr("Items"),
    tr("Relics"),
    tr("Synergies"),
    tr("Reactions"),
)
Entry = ThingLook | UnlockInfo | CodexEntry | AchievementInfo
CELL, COLUMNS, ROWS = 48, 12, 3
UNKNOWN = colour(theme.INK)
Lines = list[tuple[str, str]]


def _tab_of(thing: ThingLook) -> str:
    if thing.gear:
        return tr("Weapons") if thing.gear.is_weapon else tr("Items")
    return tr("Relics") if thing.relic else tr("Enemies") if thing.enemy else ""


def _facts(thing: ThingLook) -> tuple[str, str]:
    if thing.gear:
        rarity, tint = RARITIES[thing.gear.rarity]
        return joined(": ", (rarity, thing.gear.summary())), tint
    assert thing.enemy
    enemy = thing.enemy
    facts = [tr("Health {health}.", health=enemy.health)]
    facts += [tr("Weak to {type}.", type=tr(enemy.weak_to))] * bool(enemy.weak_to)
    facts += [tr("Resists {type}.", type=tr(enemy.resists))] * bool(enemy.resists)
    return joined(" ", facts), theme.BLUE


def _joined(lines: list[Line]) -> Lines:
    """Those of one tone share a line."""
    tones = dict.fromkeys(line.tone for line in lines)
    return [
        (joined(", ", (each.text for each in lines if each.tone == tone)), TONES[tone])
        for tone in tones
    ]


class CollectionDialog:
    """The unlock shop and the codex, for the content of the connected server."""

    def __init__(self, app: App, sprite_cache: SpriteCache, tab: str = TABS[0]) -> None:
        self._app, self._sprite_cache, self._tab = app, sprite_cache, tab
        self._page = self._chosen = 0

    def _entries(self) -> list[tuple[Entry, int, bool]]:
        """Each with its sprite, and whether the profile has it."""
        catalog, profile = self._sprite_cache.catalog, self._app.profile
        if self._tab == TABS[0]:
            unlocks = sorted(
                (u for u in catalog.unlocks if u.price and not u.retired), key=lambda u: u.price
            )
            return [(each, each.icon, each.id in profile.unlocks) for each in unlocks]
        if self._tab == TABS[1]:
            feats = (each for each in catalog.achievements if not each.retired)
            return [(each, each.icon, each.id in profile.achieved) for each in feats]
        if self._tab in TABS[-2:]:
            listed = catalog.synergies if self._tab == TABS[-2] else catalog.reactions
            return [(e, e.icon, codex_key(e) in profile.met) for e in listed if not e.retired]
        things = (t for t in catalog.things if _tab_of(t) == self._tab and not t.retired)
        return [(each, each.sprite, each.id in profile.met) for each in things]

    def frame(self) -> bool:
        ui, canvas = self._app.ui, self._app.canvas
        area = ui.dialog(tr("Collection"), 628, 350)
        tab = ui.tabs(TABS, self._tab, Rect(area.x, area.y - 4, area.width + 2, ROW))
        if tab != self._tab:
            self._tab, self._page, self._chosen = tab, 0, 0
        entries, each = self._entries(), COLUMNS * ROWS
        self._page = ui.pager("page", foot(area, CENTRE), self._page, len(entries), each, of=area)
        for place, index in enumerate(range(len(entries))[self._page * each :][:each]):
            row, column = divmod(place, COLUMNS)
            cell = Rect(area.x + 11 + column * CELL, area.y + 26 + row * CELL, CELL - 2, CELL - 2)
            self._cell(cell, index, *entries[index])
        y = area.y + 32 + ROWS * CELL
        for entry, _, has in entries[self._chosen :][:1]:
            for text, tint in self._card(entry, has):
                line = plain(text)
                y = 2 + canvas.paragraph(
                    line, area.x, y, area.width, tint, align=CENTRE, most_lines=2
                )
        words = tr("{count} of {all} earned") if tab == TABS[1] else tr("{count} of {all} met")
        found = tr(words, count=sum(has for _, _, has in entries), all=len(entries))
        embers = trn("{n} ember", "{n} embers", self._app.profile.embers)
        total = embers if tab == TABS[0] else found
        canvas.label(total, foot(area, LEFT, 200), theme.ORANGE, LEFT)
        if tab == TABS[1]:
            self._offer_stories(foot(area, RIGHT, 70)._replace(x=area.right - 196))
        return not (ui.button(tr("Done"), foot(area, RIGHT)) or ui.back)

    def _offer_stories(self, place: Rect) -> None:
        """Those that have been seen, one after another."""
        app, modes = self._app, self._sprite_cache.catalog.modes
        parts = [
            (mode, part) for mode in modes for part in ("opening", "ending") if getattr(mode, part)
        ]
        seen = [each for each in parts if story_key(*each) in app.profile.met]
        if seen and app.ui.button(tr("Story"), place):
            for mode, part in reversed(seen):
                app.open(StoryDialog(app, self._sprite_cache, mode, part))

    def _cell(self, cell: Rect, index: int, entry: Entry, number: int, has: bool) -> None:
        ui, canvas, for_sale = self._app.ui, self._app.canvas, isinstance(entry, UnlockInfo)
        lit, pressed = ui.hot(f"entry {entry.id}", cell)
        self._chosen = index if lit else self._chosen
        canvas.panel(cell, "ui_button", "hover" if index == self._chosen else "idle")
        if sprite := self._sprite_cache.sprite(number):
            left, bottom, right, top = sprite.bounds
            side = max(right - left, top - bottom, 1)
            is_enlarged = self._tab in (TABS[1], *TABS[-3:]) and side <= 18
            scale = 2 if is_enlarged else min(1, (CELL - 6) / side)
            tint = WHITE if has or for_sale else GREYED if self._tab == TABS[1] else UNKNOWN
            canvas.icon(
                sprite, cell.centre[0], cell.centre[1] - 5 * for_sale, scale=scale, tint=tint
            )
        if isinstance(entry, AchievementInfo) and has:
            canvas.outline(cell, theme.GOLD)
        elif isinstance(entry, AchievementInfo) and (far := progress_of(self._app.profile, entry)):
            canvas.bar(
                Rect(cell.x + 3, cell.bottom - 9, cell.width - 6, 7), far / entry.goal, theme.GOLD
            )
        elif isinstance(entry, UnlockInfo):
            price = (tr("Own"), theme.GREEN) if has else (str(entry.price), theme.ORANGE)
            canvas.text(price[0], cell.centre[0], cell.bottom - 12, price[1], align=CENTRE)
            if pressed:
                self._buy(entry)

    def _buy(self, unlock: UnlockInfo) -> None:
        def pay() -> None:
            if unlock.id not in app.profile.unlocks and app.profile.embers >= unlock.price:
                app.profile.embers -= unlock.price
                app.profile.unlocks = [*app.profile.unlocks, unlock.id]
                app.play("buy")

        app = self._app
        if unlock.id in app.profile.unlocks or app.profile.embers < unlock.price:
            app.play("deny")
        else:
            text = (
                unlock.description
                + " "
                + trn(
                    "It costs {price} of your {n} ember.",
                    "It costs {price} of your {n} embers.",
                    app.profile.embers,
                    price=unlock.price,
                )
            )
            app.open(YesNoDialog(app.ui, plain(unlock.name), text, (tr("Not now"), tr("Buy")), pay))

    def _card(self, entry: Entry, has: bool) -> Lines:
        if isinstance(entry, AchievementInfo):
            if entry.secret and not has:
                return [(entry.name, theme.GOLD), (tr("A secret."), theme.DIM)]
            done = progress_of(self._app.profile, entry)
            far = tr("{count} of {all}", count=done, all=entry.goal) * (entry.goal > 1)
            notes = tr("Earned") if has else far, reward_of(entry, self._sprite_cache.catalog)
            note = joined(". ", filter(None, notes)), theme.GREEN if has else theme.ORANGE
            return [(entry.name, theme.GOLD), (entry.description, theme.PALE), note]
        if isinstance(entry, CodexEntry):
            needs = [(entry.lines[0].text, theme.BLUE)] if entry.lines else []
            if not has:
                return [(tr("Not found yet"), theme.DIM), *needs]
            return [(entry.name, theme.GOLD), *needs, *_joined(entry.lines[1:])]
        if isinstance(entry, ThingLook) and not has:
            return [(tr("Not met yet"), theme.DIM)]
        if isinstance(entry, ThingLook) and entry.relic:
            return [(entry.name, theme.GOLD), kind_of(entry), *_joined(entry.relic.lines)]
        lines = [(entry.name, theme.GOLD), (entry.description, theme.PALE)]
        if isinstance(entry, ThingLook):
            return [*lines, _facts(entry)]
        if has:
            return [*lines, (tr("It is yours, for every new run."), theme.GREEN)]
        if (lack := entry.price - self._app.profile.embers) > 0:
            advice = trn("You need {n} more ember.", "You need {n} more embers.", lack)
            advice += " " + tr("Fights, bosses and levels give them.")
            return [*lines, (advice, theme.DIM)]
        advice = trn(
            "Choose it to buy it for {n} ember.", "Choose it to buy it for {n} embers.", entry.price
        )
        return [*lines, (advice, theme.ORANGE)]
