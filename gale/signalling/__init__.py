"""Lewis signalling games, simple and complex."""
