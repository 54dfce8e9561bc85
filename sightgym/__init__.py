"""Visual reinforcement-learning environments.

docs/training.md describes how to play them, and docs/extending.md how to write one.
"""

from sightgym.adapters.loader import loader
from sightgym.browser.host import close_browser
from sightgym.chat.conversation import Conversation
from sightgym.chat.writing import openai_tools
from sightgym.core.actions import Action, Replies
from sightgym.core.environment import Environment
from sightgym.core.episode import Episode
from sightgym.core.labels import Label
from sightgym.core.options import Options, PointerOptions, VisualOptions
from sightgym.core.parameters import Position, X, Y
from sightgym.core.players import Bounds, Player
from sightgym.core.png import Frame
from sightgym.core.reply_format import ReplyFormat
from sightgym.core.review import Aim, Mark, Review
from sightgym.core.rules import Step, Verdict
from sightgym.core.saved import Score
from sightgym.core.screen import Screen
from sightgym.core.tasks import Task, TaskSource
from sightgym.core.tools import Tool
from sightgym.errors import InfrastructureError, Refusal, UsageError
from sightgym.registry import make, register, restore

__all__ = [
    "Action",
    "Aim",
    "Bounds",
    "Conversation",
    "Environment",
    "Episode",
    "Frame",
    "InfrastructureError",
    "Label",
    "Mark",
    "Options",
    "Player",
    "PointerOptions",
    "Position",
    "Refusal",
    "Replies",
    "ReplyFormat",
    "Review",
    "Score",
    "Screen",
    "Step",
    "Task",
    "TaskSource",
    "Tool",
    "UsageError",
    "Verdict",
    "VisualOptions",
    "X",
    "Y",
    "close_browser",
    "loader",
    "make",
    "openai_tools",
    "register",
    "restore",
]
