"""Takes real optimiser steps through each TRL route, on a tiny model that is made here.

Usage: pytest tests/trl_steps.py, with the extra `trl` installed. It downloads nothing.
"""

import json
import re
import subprocess
import sys

import datasets
import pytest
import torch
from tokenizers import ByteLevelBPETokenizer
from transformers import (
    AutoModelForCausalLM,
    Idefics3Config,
    Idefics3ForConditionalGeneration,
    Idefics3ImageProcessorPil,
    Idefics3Processor,
    LlamaConfig,
    PreTrainedTokenizerFast,
    set_seed,
)
from trl import GRPOConfig, GRPOTrainer, SFTConfig, SFTTrainer, chat_template_utils

import sightgym.trl
from benchmarks.frameworks import ROOT
from sightgym.core.blocking import wait_for
from sightgym.export import export
from sightgym.rows import make_for_training

AIM = {"difficulty": "easy", "screen_size": [448, 448], "system_prompt": "", "reward": "dense"}
WITH_TOOLS = chat_template_utils.qwen3_vl_chat_template.replace(
    "<|vision_start|><|image_pad|><|vision_end|>", "<image>"
)
WITHOUT_TOOLS = chat_template_utils.idefics3_chat_template
PICTURE_TOKENS = ["<image>", "<fake_token_around_image>", "<global-img>"]
SIZE = {"hidden_size": 64, "intermediate_size": 128, "num_attention_heads": 2}


def exported(folder, environment_id, **arguments):
    wait_for(export(make_for_training(environment_id, arguments), folder))
    return datasets.load_dataset(str(folder), split="train")


def tokenizer_for(rows, template):
    end = "<end_of_utterance>" if template == WITHOUT_TOOLS else "<|im_end|>"
    words = ByteLevelBPETokenizer()
    texts = [json.dumps([row["prompt"], row["completion"], row["tools"]]) for row in rows]
    marks = ["<pad>", "<|im_start|>", end, *PICTURE_TOKENS]
    words.train_from_iterator([template, *texts], 700, show_progress=False, special_tokens=marks)
    words.add_tokens(["<tool_call>", "</tool_call>", "<tool_response>", "</tool_response>"])
    tokenizer = PreTrainedTokenizerFast(
        tokenizer_object=words._tokenizer, eos_token=end, pad_token="<pad>", chat_template=template
    )
    if template == WITH_TOOLS:
        tokenizer.response_template = chat_template_utils.qwen3_template
    return tokenizer


def text_config(tokenizer):
    ids = {"pad_token_id": 0, "bos_token_id": 1, "eos_token_id": tokenizer.eos_token_id}
    return LlamaConfig(vocab_size=len(tokenizer), num_hidden_layers=2, **SIZE, **ids)


def tiny_vlm(rows, template):
    set_seed(0)
    side = {"longest_edge": 32}
    pictures = Idefics3ImageProcessorPil(do_image_splitting=False, size=side, max_image_size=side)
    processor = Idefics3Processor(
        pictures, tokenizer_for(rows, template), image_seq_len=1, chat_template=template
    )
    config = Idefics3Config(
        text_config=text_config(processor.tokenizer).to_dict(),
        vision_config={"image_size": 32, "patch_size": 16, "num_hidden_layers": 1, **SIZE},
        image_token_id=processor.image_token_id,
        pad_token_id=0,
    )
    return Idefics3ForConditionalGeneration(config), processor


def quick(folder, **more):
    return {"output_dir": str(folder), "use_cpu": True, "bf16": False, "logging_steps": 1, **more}


def supervised(model, processor, rows, folder, steps):
    config = SFTConfig(**quick(folder, max_steps=steps, learning_rate=5e-3))
    trainer = SFTTrainer(model, config, train_dataset=rows, processing_class=processor)
    trainer.train()
    losses = [entry["loss"] for entry in trainer.state.log_history if "loss" in entry]
    assert losses[-1] < losses[0]
    return trainer


def reinforced(model, processor, route, folder):
    """The logs of GRPO steps, which must have changed the part of the model that sees."""
    before = model.model.connector.modality_projection.proj.weight.clone()
    config = quick(
        folder, max_steps=3, num_generations=4, max_completion_length=200, temperature=0.7
    )
    trainer = GRPOTrainer(model, args=GRPOConfig(**config), processing_class=processor, **route)
    trainer.train()
    assert not torch.equal(before, model.model.connector.modality_projection.proj.weight)
    logs = [entry for entry in trainer.state.log_history if "reward" in entry]
    assert any(entry["reward"] > 0 and entry["grad_norm"] > 0 for entry in logs)
    return logs


def test_an_export_and_then_single_turn_grpo_with_a_template_that_has_no_tools(tmp_path):
    rows = exported(tmp_path / "export", "aim-labs", **AIM, max_turns=3, num_examples=8)
    model, processor = tiny_vlm(rows, WITHOUT_TOOLS)
    trainer = supervised(model, processor, rows, tmp_path, 80)

    batch = trainer.data_collator([rows[at] for at in range(3)])
    for at, labels in enumerate(batch["labels"]):
        (reply,) = rows[at]["completion"][0]["content"]
        in_the_loss = processor.decode(labels[labels != -100]).strip()
        assert in_the_loss == reply["text"] + "<end_of_utterance>"
        assert (batch["input_ids"][at] == processor.image_token_id).sum() == at + 1

    reinforced(model, processor, sightgym.trl.single_turn("aim-labs", **AIM, max_turns=3), tmp_path)


def test_a_native_export_and_then_several_turns(tmp_path):
    arguments = AIM | {"max_turns": 2, "tool_format": "native"}
    rows = exported(tmp_path / "export", "aim-labs", **arguments, num_examples=16)
    model, processor = tiny_vlm(rows, WITH_TOOLS)
    supervised(model, processor, rows, tmp_path, 100)
    seen = []
    model.model.vision_model.register_forward_hook(
        lambda module, _, output: seen.append(len(output[0])) if torch.is_grad_enabled() else None
    )
    logs = reinforced(model, processor, sightgym.trl.multi_turn("aim-labs", **arguments), tmp_path)
    assert any(entry["tools/call_frequency"] for entry in logs)
    assert max(seen) > 8, "The pictures after a rollout's first must reach the loss."


def test_native_calls_are_not_passed_off_as_empty_replies(tmp_path):
    rows = exported(tmp_path / "export", "aim-labs", **AIM, tool_format="native", num_examples=1)
    with pytest.raises(Exception, match="list object has no element"):
        supervised(*tiny_vlm(rows, WITHOUT_TOOLS), rows, tmp_path, 1)


def test_trees_train_a_model_that_has_no_eyes(tmp_path):
    rows = exported(tmp_path / "export", "ascii-tree", difficulty="easy", num_examples=8)
    tokenizer = tokenizer_for(rows, chat_template_utils.qwen2_5_chat_template)
    model = AutoModelForCausalLM.from_config(text_config(tokenizer))
    supervised(model, tokenizer, rows, tmp_path, 3)


def test_the_example_trains_and_goes_on_from_a_checkpoint(tmp_path):
    rows = exported(tmp_path / "export", "aim-labs", **AIM, num_examples=1)
    for each in tiny_vlm(rows, WITHOUT_TOOLS):
        each.save_pretrained(tmp_path / "tiny")
    run = tmp_path / "run"
    command = [sys.executable, ROOT / "examples" / "train_vlm.py", "--model", tmp_path / "tiny"]
    command += ["--output", run, "--picture-side", "32", "--max-tokens", "8", "--test-tasks", "4"]
    command += ["--warm-up-steps", "2", "--grpo-steps", "12"]
    subprocess.run(command, check=True)
    first = json.loads((run / "results.json").read_text())
    assert len(first["pictures swapped"]) == 4 and (run / "curve.png").stat().st_size

    unfinished = {name: first[name] for name in list(first)[: list(first).index("grpo")]}
    (run / "results.json").write_text(json.dumps(unfinished))
    subprocess.run(command, check=True)
    assert json.loads((run / "results.json").read_text()) == first


def test_the_manuals_blocks_take_a_step(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rows = exported(tmp_path / "sightgym-export", "aim-labs", max_turns=2, num_examples=4)
    for each in tiny_vlm(rows, WITH_TOOLS):
        each.save_pretrained("tiny")
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / "trl.md").read_text(), re.DOTALL)
    assert len(blocks) == 3
    for number, block in enumerate(blocks):
        small = block.replace("Qwen/Qwen3-VL-2B-Instruct", "tiny").replace("8192", "16")
        quickly = f"Config('step{number}', max_steps=1, use_cpu=True, bf16=False, "
        exec(small.replace("Config(", quickly), {})
        assert (tmp_path / f"step{number}" / "checkpoint-1").is_dir()
