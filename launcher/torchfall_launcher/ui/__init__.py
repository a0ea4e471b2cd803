"""An immediate-mode interface: each frame, a screen says what it shows and asks what was done."""
