"""A client without its picture: connection, prediction, interpolation and bots."""
