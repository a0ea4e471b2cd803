"""Turns the registry into the catalog that clients are sent."""

from torchfall import api
from torchfall.content.registry import Registry
from torchfall.handles import cards
from torchfall.handles.gear_info import facts_of, gear_info
from torchfall.protocol import catalog
from torchfall.text import shortened
from torchfall.translatable import joined, tr, trn


def _hero(registry: Registry, hero: api.HeroClass) -> catalog.HeroInfo:
    ability = hero.ability
    return catalog.HeroInfo(
        health=hero.health,
        facts=facts_of(hero),
        gear=[registry["things"].number(gear) for gear in (*hero.weapons, *hero.items)],
        ability=shortened(ability.name) if ability else "",
        ability_text=shortened(ability.description) if ability else "",
        ability_icon=registry["sprites"].number(ability.icon if ability else ""),
        ability_cooldown=ability.cooldown if ability else 0,
        ability_reach=ability.reach if ability else 0,
        passive=shortened(hero.passive),
        unlock=hero.unlock,
    )


def _relic(registry: Registry, relic: api.Relic) -> catalog.RelicInfo:
    lines = cards.lines_of(registry, relic) if relic.id in registry["relics"] else []
    return catalog.RelicInfo(relic.rarity, [*map(shortened, relic.tags[:16])], relic.tint, lines)


def _codex_entry(registry: Registry, entry: api.Synergy | api.Reaction) -> catalog.CodexEntry:
    if entry.id not in registry[entry.kind]:
        return catalog.CodexEntry(entry.id, shortened(entry.name), -1, [], retired=True)
    if isinstance(entry, api.Reaction):
        parts = [registry["status_effects"][id].name for id in entry.statuses]
    else:
        parts = [registry["things"][id].name for id in entry.needs]
        parts += [
            trn("{n} {family} relic", "{n} {family} relics", count, family=tr(tag))
            for tag, count in entry.needs_tags.items()
        ]
    lines = [
        catalog.Line(shortened(joined(" + ", parts)), "hint"),
        *cards.lines_of(registry, entry),
    ]
    icon, tint = cards.icon_of(registry, entry), getattr(entry, "tint", "#ffffff")
    return catalog.CodexEntry(
        entry.id, shortened(entry.name), icon, lines[: catalog.MOST_CARD_LINES], tint
    )


def _thing(registry: Registry, thing: api.Thing) -> catalog.ThingLook:
    pickup, strike = thing.get(api.Pickup), thing.get(api.Strike)
    return catalog.ThingLook(
        id=thing.id,
        name=shortened(thing.name),
        description=cards.description(thing),
        sprite=registry["sprites"].number(thing.sprite),
        light=thing.get(api.Light),
        flat=isinstance(thing, api.Prop) and thing.flat,
        boss=isinstance(thing, api.Enemy) and "boss" in thing.tags,
        boss_bar=isinstance(thing, api.Enemy) and (thing.boss_bar or "boss" in thing.tags),
        heals=bool(pickup and pickup.health and not pickup.coins),
        optional=bool((prompt := thing.get(api.Interactive)) and prompt.optional),
        range=sensor.reach if (sensor := thing.get(api.Sensor)) else 0,
        danger=strike.radius if strike and strike.mask & api.Layer.PLAYER else 0,
        sign=(sign.control[:32], shortened(sign.text)) if (sign := thing.get(api.Sign)) else None,
        hurt_sound=registry["sounds"].number(getattr(thing, "hurt_sound", "")),
        death_sound=registry["sounds"].number(getattr(thing, "death_sound", "")),
        gear=gear_info(registry, thing) if isinstance(thing, api.Gear) else None,
        hero=_hero(registry, thing) if isinstance(thing, api.HeroClass) else None,
        enemy=catalog.EnemyInfo(thing.health, shortened(thing.weak_to), shortened(thing.resists))
        if isinstance(thing, api.Enemy)
        else None,
        relic=_relic(registry, thing) if isinstance(thing, api.Relic) else None,
        retired=thing.id not in registry["things"],
        bot_hint=(hint.do, hint.reach, hint.chance) if (hint := thing.get(api.BotHint)) else None,
    )


def _action(registry: Registry, action: api.Action) -> catalog.ActionInfo:
    key, other = (*action.keys, "", "")[:2]
    return catalog.ActionInfo(
        action.id, shortened(action.name), (key, other, action.pad), action.admin,
        registry["modes"].number(action.mode), action.control,
        action.repeats, action.hint, action.id not in registry["actions"],
        bool(action.on_drag), bool(action.on_release),
    )  # fmt: skip


def _unlock(registry: Registry, unlock: api.Unlock) -> catalog.UnlockInfo:
    return catalog.UnlockInfo(
        unlock.id, shortened(unlock.name), shortened(unlock.description),
        registry["sprites"].number(unlock.icon), unlock.price, unlock.id not in registry["unlocks"],
    )  # fmt: skip


def _condition(registry: Registry, condition: api.RunCondition) -> catalog.ConditionInfo:
    return catalog.ConditionInfo(
        id=condition.id,
        name=shortened(condition.name),
        description=shortened(condition.description),
        icon=registry["sprites"].number(condition.icon),
        embers=condition.embers,
        unlock=condition.unlock,
        mode=registry["modes"].number(condition.mode),
        retired=condition.id not in registry["conditions"],
    )


def _achievement(registry: Registry, achievement: api.Achievement) -> catalog.AchievementInfo:
    return catalog.AchievementInfo(
        id=achievement.id,
        name=shortened(achievement.name),
        description=shortened(achievement.description),
        icon=registry["sprites"].number(achievement.icon),
        goal=len(achievement.needs) or achievement.goal,
        in_one_run=achievement.in_one_run,
        needs=list(achievement.needs),
        embers=achievement.embers,
        unlock=achievement.unlock,
        secret=achievement.secret,
        retired=achievement.id not in registry["achievements"],
    )


def _story(registry: Registry, pages: tuple[api.StoryPage, ...]) -> catalog.Story:
    return [(registry["sprites"].number(page.picture), shortened(page.text)) for page in pages]


def describe(registry: Registry) -> catalog.Catalog:
    sprite, modes = registry["sprites"].number, registry["modes"]

    def assets(kind: str) -> list[catalog.AssetInfo]:
        return [
            catalog.AssetInfo(name, asset.digest, len(asset.data), asset.suffix, asset.sheet)
            for name, asset in zip(registry[kind].ids, registry[kind].by_number, strict=True)
        ]

    return catalog.Catalog(
        sprites=assets("sprites"),
        sounds=assets("sounds"),
        tiles=[
            catalog.TileLook(sprite(t.sprite), sprite(t.face), t.glow)
            for t in registry["tiles"].by_number
        ],
        things=[_thing(registry, thing) for thing in registry["things"].by_number],
        shots=[
            catalog.ShotLook(sprite(p.sprite), p.size, p.light)
            for p in registry["projectiles"].by_number
        ],
        animations=list(registry.animations),
        modes=[
            catalog.ModeInfo(
                m.id,
                shortened(m.name),
                shortened(m.description),
                m.id not in modes,
                [shortened(name) for name in m.difficulties],
                m.saved,
                shortened(m.revival_hint),
                _story(registry, m.opening),
                _story(registry, m.ending),
            )
            for m in modes.by_number
        ],
        actions=[_action(registry, action) for action in registry["actions"].by_number],
        unlocks=[_unlock(registry, unlock) for unlock in registry["unlocks"].by_number],
        synergies=[_codex_entry(registry, each) for each in registry["synergies"].by_number],
        reactions=[_codex_entry(registry, each) for each in registry["reactions"].by_number],
        conditions=[_condition(registry, each) for each in registry["conditions"].by_number],
        achievements=[_achievement(registry, each) for each in registry["achievements"].by_number],
        translations=assets("translations"),
        edition=registry.edition,
    )
