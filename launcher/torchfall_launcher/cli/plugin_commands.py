"""The commands that plugins add. Plugins are loaded only for a name that is none of our own."""

import copy
import logging
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import click
import msgspec

from torchfall.errors import Mistake, described, last_line_in
from torchfall.translatable import english
from torchfall_launcher.cli import options, play
from torchfall_launcher.cli.loading import loaded_content, loaded_mods

if TYPE_CHECKING:
    from torchfall.api.game import AnyContent
    from torchfall.content.pack import Pack


class _CommandContext:
    """The `api.CommandContext` that a plugin's command is given."""

    def __init__(self, mods_folder: str) -> None:
        self._mods_folder = mods_folder

    def content(self, kind: "type[AnyContent]", tag: str = "") -> "list[AnyContent]":
        with loaded_mods(self._mods_folder) as mods:
            return [each for each in mods.registry.all(kind) if not tag or tag in each.tags]

    def play(
        self, mode: str, *, seed: int | None = None, hero_class: str = "",
        options: Mapping[str, Any] | None = None,
    ) -> None:  # fmt: skip
        as_sent = msgspec.json.decode(msgspec.json.encode(dict(options or {}), enc_hook=english))
        play.play_alone(hero_class, as_sent, mode=mode, seed=seed, mods_folder=self._mods_folder)


def _fitted(original: click.Command, pack: "Pack") -> click.Command:
    """A copy that has `--mods` and `--debug`, gets its context, and fails in one line."""
    command = copy.copy(original)
    command.params = list(original.params)
    taken = {flag for each in original.params for flag in each.opts}
    for flag, option in (("--mods", options.mods), ("--debug", options.debug)):
        if flag not in taken:
            option(command)

    def invoke(context: click.Context) -> Any:
        given = context.find_root().params if "--mods" in taken else context.params
        context.obj = _CommandContext(given.pop("mods_folder", ""))
        try:
            return type(command).invoke(command, context)
        except (Mistake, click.ClickException, click.Abort, click.exceptions.Exit):
            raise
        except Exception as error:
            if options.debugging() or not (where := last_line_in(error, [pack.package])):
                raise
            raise Mistake(f"{pack.name}, {where[1]}: {described(error)}") from None

    command.invoke = invoke  # type: ignore[assignment, method-assign]
    return command


class GroupWithPlugins(click.Group):
    """The root command, with the plugins' commands. One whose name is taken is `PLUGIN:NAME`."""

    def _added(self, context: click.Context) -> dict[str, click.Command]:
        if "added" not in context.meta:
            context.meta["added"] = {}
            try:
                with context.scope(cleanup=False), loaded_content(warn=False) as registry:
                    context.meta["failed"] = [each.name for each in registry.plugins if each.error]
                    for pack, each in ((p, c) for p in registry.packs for c in p.commands):
                        taken = each.name in self.commands or each.name in context.meta["added"]
                        name = f"{pack.name}:" * taken + str(each.name)
                        context.meta["added"][name] = _fitted(each, pack)
            except Mistake as mistake:
                logging.warning("No plugin is loaded: %s", mistake)
        added: dict[str, click.Command] = context.meta["added"]
        return added

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted([*self.commands, *self._added(ctx)])

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        found = self.commands.get(cmd_name) or self._added(ctx).get(cmd_name)
        if not found and (failed := ctx.meta.get("failed")):
            logging.warning("Failed to load: %s. `torchfall plugins` says why.", ", ".join(failed))
        return found
