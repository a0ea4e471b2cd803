"""Loads plugins and their assets into a validated registry."""
