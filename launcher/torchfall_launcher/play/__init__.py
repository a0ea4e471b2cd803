"""What is shown and kept during a connection to a server: the HUD, and the profile's progress."""
