"""Statistics and leaderboards, in SQLite. The server writes them, and anyone may read them."""
