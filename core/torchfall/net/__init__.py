"""What crosses the wire, and how: transport, messages and snapshots."""
