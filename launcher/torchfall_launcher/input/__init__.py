"""Turns what the keyboard, the mouse and gamepads do into actions and controls."""
