"""hud-browser-2048, the other published id of browser-2048."""

from browser_2048 import __all__ as __all__
from browser_2048 import __getattr__ as __getattr__
from browser_2048 import load_environment as load_environment
