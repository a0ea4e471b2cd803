"""Draws a view with Panda3D, and plays its sounds. `atlas` and `tiles` need only numpy."""
