"""excaligym-geometry: drawing on real Excalidraw."""
