"""Any environment as arguments for TRL's `GRPOTrainer`. docs/trl.md shows them in use."""

from typing import Any

from sightgym.core.environment import AnyPlayable
from sightgym.errors import UsageError
from sightgym.rows import make_for_training
from sightgym.trl.rewards import final_reward, reward
from sightgym.trl.rollout import rollout_type
from sightgym.trl.starts import starts

__all__ = ["held_out", "multi_turn", "reward", "single_turn"]


def single_turn(environment_id: str, /, **arguments: Any) -> dict[str, Any]:
    """`train_dataset` and `reward_funcs`, for one reply to each task."""
    environment = make_for_training(environment_id, arguments)
    if any(member.reply_format.syntax == "native" for member in environment.members):
        raise UsageError(
            'TRL shows no tools in a single turn. Pass tool_format="xml", or use multi_turn.'
        )
    return {"train_dataset": starts(environment), "reward_funcs": reward}


def multi_turn(environment_id: str, /, **arguments: Any) -> dict[str, Any]:
    """`train_dataset`, `environment_factory` and `reward_funcs`, for whole episodes."""
    if "max_images" in arguments:
        raise UsageError("max_images would do nothing: TRL keeps every picture of an episode.")
    environment = make_for_training(environment_id, arguments, "native")
    if any(member.reply_format.syntax in ("xml", "action") for member in environment.members):
        raise UsageError(
            "TRL goes on to another turn only after a native call. Leave out tool_format and the "
            "ui-tars dialect, or use single_turn."
        )
    factories = {str(at): rollout_type(member) for at, member in enumerate(environment.members)}
    return {
        "train_dataset": starts(environment),
        "environment_factory": factories,
        "reward_funcs": final_reward,
    }


def held_out(environment_id: str, /, **arguments: Any) -> AnyPlayable:
    """The environment of test tasks that goes with an export, or with `single_turn`."""
    return make_for_training(environment_id, {**arguments, "split": "test"})
