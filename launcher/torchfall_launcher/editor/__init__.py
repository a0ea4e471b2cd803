"""The level editor. It knows no kind of file but the core's: plugins bring theirs as documents."""
