"""The connection to a server, and the HUD. The run's screen is `screens/run.py`."""
