"""Trains a vision-language model with TRL: a supervised warm-up on the solver's replies, then GRPO.

    python examples/train_vlm.py [ENV] [-a ARGUMENTS] [--model NAME] [--output FOLDER]

The same command again goes on from the last checkpoint. docs/trl.md explains it and its results.
"""

import argparse
import json
import subprocess
import sys
from pathlib import Path
from statistics import fmean

import datasets
import torch
import vlm
from matplotlib.figure import Figure
from transformers import TrainerCallback, set_seed
from transformers.trainer_utils import get_last_checkpoint
from trl import GRPOConfig, GRPOTrainer, SFTConfig, SFTTrainer
from trl.chat_template_utils import supports_tool_calling

import sightgym
import sightgym.trl

QUICK_AIM = {"max_turns": 1, "screen_size": [512, 512], "system_prompt": ""}


def read_settings(words=None):
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    option = parser.add_argument
    option("environment", nargs="?", default="aim-labs")
    option("-a", "--arguments", type=json.loads, help="the environment's, as JSON")
    option("--model", default="HuggingFaceTB/SmolVLM-256M-Instruct")
    option("--picture-side", type=int, help="what SmolVLM sees, up to 512 px")
    option("--output", type=Path, default=Path("outputs/train_vlm"))
    option("--seed", type=int, default=0)
    option("--warm-up-steps", type=int, default=500, help="at most")
    option("--warm-up-loss", type=float, help="the loss at which the warm-up ends early")
    option("--warm-up-rate", type=float, default=1e-3)
    option("--warm-up-batch", type=int, default=8)
    option("--grpo-steps", type=int, default=90)
    option("--grpo-rate", type=float, default=3e-4)
    option("--grpo-batch", type=int, default=32, help="rollouts in a step")
    option("--group", type=int, default=4, help="rollouts of one task")
    option("--max-tokens", type=int, help="of a reply, or of a several-turn rollout")
    option("--test-tasks", type=int, default=300)
    settings = parser.parse_args(words)
    quick = settings.environment == "aim-labs" and settings.arguments is None
    settings.arguments = QUICK_AIM if quick else settings.arguments or {}
    settings.picture_side = settings.picture_side or (64 if quick else 512)
    settings.max_tokens = settings.max_tokens or (32 if quick else 512)
    settings.warm_up_loss = settings.warm_up_loss or (0.43 if quick else 0)
    return settings


def exported(settings):
    folder = settings.output / "export"
    if not (folder / "train.parquet").exists():
        count = settings.warm_up_steps * settings.warm_up_batch
        arguments = json.dumps({"seed": settings.seed, **settings.arguments})
        command = [Path(sys.executable).with_name("sightgym"), "export", settings.environment]
        subprocess.run([*command, "-n", str(count), "-a", arguments, "-o", folder], check=True)
    return datasets.load_dataset(str(folder), split="train")


class StopAtLoss(TrainerCallback):
    """How soon a model starts to use the picture varies from run to run."""

    def __init__(self, loss):
        self.loss = loss

    def on_step_end(self, args, state, control, **_):
        losses = [entry["loss"] for entry in state.log_history[-3:] if "loss" in entry]
        control.should_training_stop |= bool(losses) and fmean(losses) < self.loss


def warm_up(model, processor, settings, folder, rows, schedule="constant_with_warmup"):
    config = SFTConfig(
        max_steps=settings.warm_up_steps,
        learning_rate=settings.warm_up_rate,
        per_device_train_batch_size=settings.warm_up_batch,
        lr_scheduler_type=schedule,
        max_length=None,
        **shared_config(settings, folder),
    )
    trainer = SFTTrainer(model, config, train_dataset=rows, processing_class=processor)
    trainer.add_callback(StopAtLoss(settings.warm_up_loss))
    return fit(trainer)


def grpo(model, processor, settings, folder):
    config = GRPOConfig(
        max_steps=settings.grpo_steps,
        learning_rate=settings.grpo_rate,
        per_device_train_batch_size=settings.grpo_batch,
        num_generations=settings.group,
        max_completion_length=settings.max_tokens,
        **shared_config(settings, folder),
    )
    route = sightgym.trl.multi_turn if takes_turns(settings) else sightgym.trl.single_turn
    defaults = {"seed": settings.seed, "reward": "dense", "num_examples": 100_000}
    task = route(settings.environment, **defaults | settings.arguments)
    return fit(GRPOTrainer(model, args=config, processing_class=processor, **task))


def takes_turns(settings):
    return settings.arguments.get("tool_format") == "native"


def shared_config(settings, folder):
    return {
        "output_dir": str(folder),
        "seed": settings.seed,
        "use_cpu": vlm.DEVICE == "cpu",
        "gradient_checkpointing": False,
        "warmup_steps": 5,
        "logging_steps": 5,
        "save_steps": 10,
        "save_total_limit": 1,
        "report_to": "none",
    }


def fit(trainer):
    """Trains from the last checkpoint, saves the adapter, and returns the log."""
    folder = trainer.args.output_dir
    trainer.optimizer = torch.optim.Muon(  # it learns from fewer samples than AdamW
        [each for each in trainer.model.parameters() if each.requires_grad],
        trainer.args.learning_rate,
        weight_decay=0,
        momentum=0.9,
        adjust_lr_fn="match_rms_adamw",
    )
    trainer.train(resume_from_checkpoint=get_last_checkpoint(folder))
    trainer.model.save_pretrained(folder)
    return [entry for entry in trainer.state.log_history if "loss" in entry]


class Record:
    """results.json: the settings, and what each finished part of the run gave."""

    def __init__(self, settings):
        chosen = {name: each for name, each in vars(settings).items() if name != "output"}
        self.path, self.results = settings.output / "results.json", {"settings": chosen}
        if self.path.exists():
            self.results = json.loads(self.path.read_text())
        elif any(settings.output.glob("*")):
            sys.exit(f"{settings.output} is not empty. Choose another --output.")
        if self.results.get("settings") != chosen:
            sys.exit(f"{settings.output} holds a run with other settings. Choose another --output.")
        settings.output.mkdir(parents=True, exist_ok=True)
        self.save()

    def once(self, name, work, *given):
        if name not in self.results:
            self.results[name] = work(*given)
            self.save()
        return self.results[name]

    def save(self):
        draft = self.path.with_suffix(".draft")
        draft.write_text(json.dumps(self.results))
        draft.replace(self.path)


def plot(warm_up_log, grpo_log, scores, path):
    figure = Figure(figsize=(11, 3.2), layout="constrained")
    first, second, third = figure.subplots(1, 3)
    for axes, log, key in ((first, warm_up_log, "loss"), (second, grpo_log, "reward")):
        axes.plot([entry["step"] for entry in log], [entry[key] for entry in log])
    first.set(title="Warm-up loss", xlabel="Step", yscale="log")
    second.set(title="GRPO reward on train tasks, sampled", xlabel="Step")
    third.bar_label(third.barh(list(scores), list(scores.values())), fmt="%.2f", padding=3)
    third.set(title="Reward on test tasks", xlim=(0, 1.1))
    third.invert_yaxis()
    figure.savefig(path)


def main(settings):
    arguments = settings.arguments | {"num_examples": settings.test_tasks}
    held_out = sightgym.trl.held_out(settings.environment, **arguments)
    processor = vlm.load_processor(settings.model, settings.picture_side)
    if takes_turns(settings) and not supports_tool_calling(processor):
        sys.exit(f"The chat template of {settings.model} has no tool calls. Leave out tool_format.")
    record, scores = Record(settings), {}
    warm, final = settings.output / "warm-up", settings.output / "grpo"

    def model(adapter):
        set_seed(settings.seed)
        return vlm.load_model(settings.model, adapter)

    def test(name, adapter, swapped=False):
        def play():
            given = model(adapter), processor, held_out, settings.max_tokens
            return [episode.score().reward for episode in vlm.played(*given, swapped=swapped)]

        scores[name] = fmean(record.once(name, play))
        print(f"Test reward, {name}: {scores[name]:.3f}", flush=True)

    test("untrained", None)
    warm_up_log = record.once(
        "warm-up", lambda: warm_up(model(None), processor, settings, warm, exported(settings))
    )
    test("after warm-up", warm)
    grpo_log = record.once("grpo", lambda: grpo(model(warm), processor, settings, final))
    test("after GRPO", final)
    test("pictures swapped", final, swapped=True)
    plot(warm_up_log, grpo_log, scores, settings.output / "curve.png")
    print(f"The adapter is in {final}, and the curve in {settings.output / 'curve.png'}.")


if __name__ == "__main__":
    try:
        main(read_settings())
    except sightgym.UsageError as error:
        sys.exit(str(error))
