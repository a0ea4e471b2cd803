"""The core of Torchfall. Only `torchfall.api` is public; everything else may change."""

VERSION = "0.2.0"
