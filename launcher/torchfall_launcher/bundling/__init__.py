"""Makes a folder that holds the game and a Python, and plays with nothing installed."""
