"""Generated task families. Each takes a Scene, fills it, and returns a Draft."""
