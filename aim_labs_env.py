"""aim-labs-env, the other published id of aim-labs."""

from aim_labs import __all__ as __all__
from aim_labs import __getattr__ as __getattr__
from aim_labs import load_environment as load_environment
