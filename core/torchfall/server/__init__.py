"""The authoritative server. `server.py` has its state, and `tick.py` the steps of its tick."""
