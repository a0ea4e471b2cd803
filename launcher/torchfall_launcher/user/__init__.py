"""The files of whoever is at this computer: their settings and their profiles."""
