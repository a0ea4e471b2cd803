"""Draws the windows that the server sends, of which the HUD is made, and answers them."""
