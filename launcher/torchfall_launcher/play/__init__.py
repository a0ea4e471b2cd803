"""The connection to a server, and the run's screen with its HUD and menus."""
