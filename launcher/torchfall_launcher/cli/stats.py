"""`torchfall stats`: a profile's records, and the leaderboards."""

from pathlib import Path

import click

from torchfall_launcher.cli import options
from torchfall_launcher.cli.output import print_json, print_table

LAST_RUNS = 10
DATA_HELP = "A dedicated server's data folder. [default: this user's games]"


@click.command()
@options.profile
@click.option("--data", type=options.FOLDER, help=DATA_HELP)
@options.as_json
def stats(profile: str, data: Path | None, as_json: bool) -> None:
    """Show a profile's statistics, history and best times, and the leaderboards."""
    import msgspec

    from torchfall.folders import data_folder
    from torchfall.records.database import records_path
    from torchfall.records.report import read_report
    from torchfall.text import plain
    from torchfall_launcher.ui import record_tables
    from torchfall_launcher.user.profile import load_profile, stem_of
    from torchfall_launcher.user.settings import load_settings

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
    tables = [
        record_tables.totals(report),
        record_tables.history(recent),
        record_tables.best_times(report),
    ]
    for table in (*tables, *map(record_tables.leaderboard, report.leaderboards)):
        if table.rows:
            print_table(table.title, table.columns, table.rows)
    click.echo(record_tables.MARKS)
