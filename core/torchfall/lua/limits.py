"""What a mod may use, and the few bytes that the server and the worker must agree on.

A pair is an allowance: how much at once, and how much more with each tick. Seconds are of CPU,
never of the clock, and are generous enough for a slow machine.
"""

import struct

INSTRUCTIONS = 30_000_000, 1_000_000
SECONDS = 0.9, 0.05
LINES_SHOWN = 200, 1
LINES_PRINTED = 2000, 100
EVENTS = 5000, 500
MOST_BYTES = 64 << 20
MOST_LASTING_BYTES = 8 << 20
MOST_MESSAGE_BYTES = 8 << 20
MOST_FUNCTIONS = 20_000

CALL = struct.Struct("<If")
"""Before a call: the runtime's number, and the seconds that it may take. 0 closes the runtime."""
LENGTH = struct.Struct("<I")
OUT_OF_TIME, OUT_OF_MEMORY = 71, 72
