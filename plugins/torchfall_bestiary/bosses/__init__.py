"""One boss for each floor."""
