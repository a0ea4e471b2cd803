"""Replays: the messages that clients are sent, stored with the content that they name."""
