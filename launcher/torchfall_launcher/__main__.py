from torchfall_launcher.cli import main

main()
