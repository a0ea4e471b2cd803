"""Bots. They know what a client knows, and act through the same controls as a person."""

from torchfall.bots.bot import Bot

__all__ = ["Bot"]
