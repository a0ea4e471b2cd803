"""Saved runs: their format, their files, and the way from a world to a save and back."""
