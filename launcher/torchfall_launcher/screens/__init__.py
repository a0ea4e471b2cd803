"""The screens and their dialogs. `routes.py` lists every screen."""
