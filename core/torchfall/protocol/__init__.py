"""Messages and snapshots: all that a server and a client say to each other."""
