"""Rules without code: when an event comes, if conditions hold, do some actions."""
