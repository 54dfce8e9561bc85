"""A local vision-language model: how it is loaded, and how it plays. train_vlm.py trains it."""

import asyncio
import base64
import re

import torch
from peft import LoraConfig, PeftModel, get_peft_model
from rich.progress import track
from transformers import AutoModelForImageTextToText, AutoProcessor

import sightgym

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
# What LoRA adapts: the link from pictures to words, and the language model's queries and values.
LANGUAGE = r".*(connector|merger|projector)|(?!.*vis).*[qv]_proj"
VISION = r".*vis.*attn"
AT_ONCE = 32

torch.set_float32_matmul_precision("medium")


def load_processor(name, picture_side):
    processor = AutoProcessor.from_pretrained(name)
    tile = getattr(processor.image_processor, "max_image_size", None)
    if not tile:
        return processor
    # SmolVLM would enlarge a picture and cut it into as many as 17 tiles.
    side = {"longest_edge": picture_side}
    tokens = processor.image_seq_len * picture_side**2 // tile["longest_edge"] ** 2
    return AutoProcessor.from_pretrained(
        name, do_image_splitting=False, size=side, max_image_size=side, image_seq_len=tokens
    )


def load_model(name, adapter=None, adapted=f"{LANGUAGE}|{VISION}"):
    """With a LoRA adapter: the one in this folder, or a new one that changes nothing yet."""
    attention = {"text_config": "eager"} if DEVICE == "cpu" else None  # a faster backward pass
    model = AutoModelForImageTextToText.from_pretrained(
        name, dtype=torch.bfloat16, attn_implementation=attention
    )
    # Given a slice, torch would copy the frozen output layer once for each reply.
    model.lm_head.register_forward_pre_hook(lambda _, inputs: inputs[0].contiguous())
    if adapter:
        return PeftModel.from_pretrained(model, adapter, is_trainable=True).to(DEVICE)
    linear = (name for name, each in model.named_modules() if isinstance(each, torch.nn.Linear))
    targets = [name for name in linear if re.match(adapted, name)]
    lora = LoraConfig(r=16, lora_alpha=32, target_modules=targets)
    return get_peft_model(model, lora).to(DEVICE)


def played(model, processor, environment, max_tokens, tasks=None, swapped=False):
    """An episode of each task, in which the model always writes its likeliest token."""

    async def play(indices):
        batch = [await opened(environment, index, swapped) for index in indices]
        for member in environment.members:
            own = [each for each in batch if each.episode.environment is member]
            while playing := [each for each in own if not each.episode.done]:
                requests, tools = [each.request for each in playing], sightgym.openai_tools(member)
                replies = write_replies(model, processor, requests, tools, max_tokens)
                for conversation, reply in zip(playing, replies):
                    await conversation.answer({"role": "assistant", "content": reply.strip()})
        return [each.episode for each in batch]

    tasks = tasks or range(len(environment.tasks))
    batches = [tasks[start : start + AT_ONCE] for start in range(0, len(tasks), AT_ONCE)]
    return [episode for each in track(batches, "Testing") for episode in asyncio.run(play(each))]


async def opened(environment, index, swapped):
    """A conversation. If `swapped`, its every picture is the next task's first."""
    other = swapped and await environment.start((index + 1) % len(environment.tasks))
    wrong = other and await other.picture()

    def shown(message):
        if not wrong or not isinstance(message["content"], list):
            return message
        part = {"type": "image", "base64": base64.b64encode(wrong).decode()}
        parts = [part if "image_url" in each else each for each in message["content"]]
        return message | {"content": parts}

    conversation = sightgym.Conversation(await environment.start(index), shown)
    await conversation.open()
    return conversation


def write_replies(model, processor, requests, tools, max_tokens):
    inputs = processor.apply_chat_template(
        requests,
        tools=tools or None,
        add_generation_prompt=True,
        tokenize=True,
        return_dict=True,
        return_tensors="pt",
        processor_kwargs={"padding": True, "padding_side": "left"},
    ).to(DEVICE, torch.bfloat16)
    tokens = model.eval().generate(
        **inputs, max_new_tokens=max_tokens, do_sample=False, use_cache=True
    )
    return processor.batch_decode(
        tokens[:, inputs["input_ids"].shape[1] :], skip_special_tokens=True
    )
