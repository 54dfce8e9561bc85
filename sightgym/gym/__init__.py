"""The environments for Gymnasium. See docs/gymnasium.md.

Importing this names them all, and loads none.
"""

import gymnasium

from sightgym import registry

__all__ = ["register"]


def register(kind: registry.Kind) -> registry.Kind:
    """`sightgym.register`, for a class that is defined after this module was imported."""
    registry.register(kind)
    _name_environments()
    return kind


def _name_environments() -> None:
    for environment_id in registry.environment_ids():
        if (name := f"sightgym/{environment_id}") not in gymnasium.registry:
            gymnasium.register(
                name,
                entry_point="sightgym.gym.single:GymEnv",
                vector_entry_point="sightgym.gym.vector:GymVectorEnv",
                kwargs={"environment_id": environment_id},
            )


_name_environments()
