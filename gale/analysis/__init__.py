"""Measures of languages. They take plain arrays, and know no game."""
