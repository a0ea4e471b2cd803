"""Has the operating system confine the worker. `apply` does it, and `report` is what came of it."""
