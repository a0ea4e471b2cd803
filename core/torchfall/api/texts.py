"""Texts that each player reads in their own language. `docs/languages.md` has the rules.

Mark a text where it is written: `tr("Back")`, `tr("{name} has left", name=name)`, or
`trn("{n} coin", "{n} coins", count)`. The result is a `str` with the English value, which is
translated only as it is drawn. The launcher and the core use `torchfall.translatable`.
"""

from msgspec import Meta

from torchfall.translatable import english, joined, tr, trn

__all__ = ["english", "for_players", "joined", "tr", "trn"]

for_players = Meta(extra={"for_players": True})
"""Marks a field of a definition or a component whose text is translatable with no `tr`."""
