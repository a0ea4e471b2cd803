"""The world of one run: its tables, its tick, and the handles that `torchfall.api` promises."""
