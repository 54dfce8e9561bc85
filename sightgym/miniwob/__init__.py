"""MiniWoB++: the pages of the `miniwob` package, played on the computer-use engine."""
