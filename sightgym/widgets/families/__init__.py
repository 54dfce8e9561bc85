"""The families. Importing a module registers those that it defines."""

from sightgym.widgets.drafts import FAMILIES
from sightgym.widgets.families import buttons, dragging, forms, menus, settings, sheets, tables

__all__ = ["FAMILIES", "buttons", "dragging", "forms", "menus", "settings", "sheets", "tables"]
