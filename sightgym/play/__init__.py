"""A page on which a person plays an environment."""
