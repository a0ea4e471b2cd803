@echo off
rem The game's commands, for a console. To play, double-click Torchfall.exe.
"%~dp0python\python.exe" -I -m torchfall_launcher %*
