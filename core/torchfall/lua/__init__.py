"""Lua mods: finding them, running them in a worker process, and reloading them."""
