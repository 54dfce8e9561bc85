"""Checks of an environment: the contract that it must keep, and what shortcuts earn in it."""
