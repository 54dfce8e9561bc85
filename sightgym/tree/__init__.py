"""ascii-tree: writing the directory tree that a text describes."""
