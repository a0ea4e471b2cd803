"""The command line, the window, its screens and the editor. Only the command line is public."""
