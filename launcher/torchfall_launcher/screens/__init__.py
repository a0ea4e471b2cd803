"""The menus and their dialogs. `routes.py` lists every screen."""
