"""The authoritative server: its loop, its lobby, and what it tells each client."""
