"""aim-labs: clicking red discs."""
