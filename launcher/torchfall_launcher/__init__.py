"""The command line, the screens and the HUD. Internal: only the command line is public."""
