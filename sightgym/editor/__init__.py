"""excaligym-editor: the whole of Excalidraw, by mouse and keyboard."""
