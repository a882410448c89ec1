"""The guessing game of Josefina Sierra and Josefina Santibáñez: a grammar for logic emerges."""

ENGINE_VERSION = 1  # goes up whenever a seed's history changes
