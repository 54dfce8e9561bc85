"""What verifiers' train client needs: a tokenizer, and a loopback stand-in for vLLM's token API."""

import io
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from aiohttp import web
from PIL import Image
from tokenizers import Tokenizer, decoders, models, pre_tokenizers
from transformers import PreTrainedTokenizerFast

from sightgym.core.png import decode_picture

END, PICTURE = "<|im_end|>", "<|image_pad|>"
QWEN_MARKS = f"""{END} {PICTURE} <|im_start|> <|endoftext|> <|video_pad|> <|vision_start|>
<|vision_end|> <think> </think> <tool_call> </tool_call> <tool_response> </tool_response>""".split()
PATCH = 32


def byte_tokenizer(folder):
    """A token for each byte, and Qwen3.5's special ones. The renderer itself holds the template."""
    alphabet = sorted(pre_tokenizers.ByteLevel.alphabet())
    bytewise = Tokenizer(models.BPE({each: at for at, each in enumerate(alphabet)}, []))
    bytewise.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    bytewise.decoder = decoders.ByteLevel()
    bytewise.add_tokens(QWEN_MARKS)
    tokenizer = PreTrainedTokenizerFast(tokenizer_object=bytewise, eos_token=END)
    tokenizer.save_pretrained(folder)
    return tokenizer


@dataclass
class TokenServer:
    tokenizer: PreTrainedTokenizerFast
    replies: list[str] = field(default_factory=list)
    """Those still to be given. One that lacks END was cut off."""
    pictures: list[bytes] = field(default_factory=list)
    """Those of the latest request."""

    async def generate(self, request):
        body = await request.json()
        self.pictures = [decode_picture(part["url"]) for part in body.get("content_parts", ())]
        prompt, places = self._with_pictures(body["token_ids"])
        reply = self.replies.pop(0)
        tokens = self.tokenizer.encode(reply)
        choice = {
            "token_ids": tokens,
            "logprobs": {"content": [{"token": f"token_id:{t}", "logprob": -1} for t in tokens]},
            "finish_reason": "stop" if reply.endswith(END) else "length",
        }
        return web.json_response(
            {"choices": [choice], "prompt_token_ids": prompt, "mm_placeholders": {"image": places}}
        )

    def _with_pictures(self, tokens):
        """Each picture's one token becomes one for each of its patches."""
        prompt, places, pictures = [], [], iter(self.pictures)
        pad = self.tokenizer.convert_tokens_to_ids(PICTURE)
        for token in tokens:
            length = 1
            if token == pad:
                width, height = Image.open(io.BytesIO(next(pictures))).size
                length = (width // PATCH) * (height // PATCH)
                places.append({"offset": len(prompt), "length": length})
            prompt += [token] * length
        return prompt, places

    @asynccontextmanager
    async def serving(self):
        """Yields the base URL."""
        application = web.Application(client_max_size=2**30)
        application.router.add_post("/inference/v1/generate", self.generate)
        runner = web.AppRunner(application, access_log=None)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        try:
            yield f"http://127.0.0.1:{runner.addresses[0][1]}/v1"
        finally:
            await runner.cleanup()
