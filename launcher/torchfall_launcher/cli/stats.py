"""`torchfall stats`."""

from pathlib import Path

import click

from torchfall_launcher.cli.common import as_json, print_json, print_table, profile_option

LAST_RUNS = 10


@click.command()
@profile_option
@click.option(
    "--data", type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A dedicated server's data folder. [default: this user's games]",
)  # fmt: skip
@as_json
def stats(profile: str, data: Path | None, as_json: bool) -> None:
    """Show a profile's statistics, history and best times, and the leaderboards."""
    import msgspec

    from torchfall.folders import data_folder
    from torchfall.records.database import records_path
    from torchfall.records.report import read_report
    from torchfall.text import plain
    from torchfall_launcher import statistics
    from torchfall_launcher.profile import load_profile, stem_of
    from torchfall_launcher.settings import load_settings

    who, trouble = load_profile(stem_of(profile) if profile else load_settings()[0].profile)
    if trouble:
        click.echo(plain(trouble), err=True)
    report = read_report(records_path(data or data_folder()), who.identity.key)
    if as_json:
        own = {"name": who.name, "key": who.identity.key, "embers": who.embers}
        print_json({"profile": own | {"unlocks": who.unlocks}, **msgspec.to_builtins(report)})
        return
    click.secho(f"{plain(who.name)}, with {who.embers} embers to spend\n", bold=True)
    recent = msgspec.structs.replace(report, history=report.history[:LAST_RUNS])
    tables = [statistics.totals(report), statistics.history(recent), statistics.best_times(report)]
    for table in (*tables, *map(statistics.leaderboard, report.leaderboards)):
        if table.rows:
            print_table(table.title, table.columns, table.rows)
    click.echo(statistics.MARKS)
