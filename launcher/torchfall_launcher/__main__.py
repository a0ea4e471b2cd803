"""`python -m torchfall_launcher` is the `torchfall` command."""

from torchfall_launcher.cli import main

main()
