"""Indexes of mods, installing from them, and mod sets."""
