"""Visual reinforcement-learning environments. docs/training.md describes this direct API."""

from sightgym.browser.host import close_browser
from sightgym.core.conversation import Conversation, openai_tools
from sightgym.core.environment import Action, Environment
from sightgym.core.episode import Episode, Score
from sightgym.errors import InfrastructureError, UsageError
from sightgym.registry import make, restore

__all__ = [
    "Action",
    "Conversation",
    "Environment",
    "Episode",
    "InfrastructureError",
    "Score",
    "UsageError",
    "close_browser",
    "make",
    "openai_tools",
    "restore",
]
