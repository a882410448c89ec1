"""The grid world, where critters barter resources and invent a language."""
