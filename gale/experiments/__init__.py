"""Scenarios and run folders: what is the same for every game."""
