"""excaligym-editor for verifiers. See docs/editor.md."""

import sightgym
from sightgym.editor.environment import Editor

load_environment, __getattr__, __all__ = sightgym.loader(Editor)
