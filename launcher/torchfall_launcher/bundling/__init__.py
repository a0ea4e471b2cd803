"""Makes a folder from which the game installs and starts with no network."""
