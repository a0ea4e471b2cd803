"""The catalogs of the launcher, the core and the built-in plugins."""
