"""The files of whoever is at this computer: their settings, key bindings and profiles."""
