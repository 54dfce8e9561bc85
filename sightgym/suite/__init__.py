"""sightgym-suite: several environments as one. A frozen suite is a mix that may never change."""

from sightgym.suite.mix import Suite

__all__ = ["Suite"]
