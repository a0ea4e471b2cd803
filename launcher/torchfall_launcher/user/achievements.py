"""A profile's achievements: how far each has come, and the earning of those that are there."""

from torchfall.protocol.catalog import AchievementInfo, Catalog
from torchfall.translatable import joined, tr, trn
from torchfall_launcher.user.profile import Profile


def progress_of(profile: Profile, achievement: AchievementInfo) -> int:
    if achievement.id in profile.achieved:
        return achievement.goal
    if achievement.needs:
        return sum(id in profile.achieved for id in achievement.needs)
    amounts = [run.get(achievement.id, 0) for run in profile.progress.values()]
    return min(
        max(amounts, default=0) if achievement.in_one_run else sum(amounts), achievement.goal
    )


def note_progress(profile: Profile, run: str, amounts: dict[str, int]) -> None:
    """`amounts` are all that the run has come to, so hearing them twice gains nothing."""
    known = profile.progress.get(run, {})
    news = {
        id: n for id, n in amounts.items() if n > known.get(id, 0) and id not in profile.achieved
    }
    if news:
        profile.progress = profile.progress | {run: known | news}


def earn(profile: Profile, catalog: Catalog) -> list[AchievementInfo]:
    """Those that have reached their goals, whose rewards it now has."""
    waiting = [e for e in catalog.achievements if not (e.retired or e.id in profile.achieved)]
    earned = [each for each in waiting if progress_of(profile, each) >= each.goal]
    for each in earned:
        profile.achieved = [*profile.achieved, each.id]
        if each.unlock and each.unlock not in profile.unlocks:
            profile.unlocks = [*profile.unlocks, each.unlock]
        if each.embers:  # filed as a run is, so that two windows cannot both be paid
            profile.embers += each.embers
            profile.earned = profile.earned | {each.id: each.embers}
    return earned + earn(profile, catalog) if earned else []


def rewards_of(achievement: AchievementInfo, catalog: Catalog) -> list[str]:
    unlocks = [
        tr("Unlocks {name}", name=each.name)
        for each in catalog.unlocks
        if each.id == achievement.unlock
    ]
    return unlocks + [trn("{n} ember", "{n} embers", achievement.embers)] * bool(achievement.embers)


def reward_of(achievement: AchievementInfo, catalog: Catalog) -> str:
    return joined(", ", rewards_of(achievement, catalog))


def way_to(unlock: str, catalog: Catalog) -> str:
    """A sentence on how a profile comes by an unlock."""
    for each in catalog.achievements:
        if each.unlock == unlock and not each.retired:
            return tr("Earn {name}.", name=each.name) + (" " + each.description) * (not each.secret)
    return tr("Buy it with embers, in the Collection.")
