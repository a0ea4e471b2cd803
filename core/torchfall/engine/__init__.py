"""The tables, the tick, rooms, entities, teams and events. It has no rule of any game."""
