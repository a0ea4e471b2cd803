"""The bosses, one to a file. A floor with several draws one of them."""
