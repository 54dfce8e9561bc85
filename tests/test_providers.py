"""Every history that we send keeps the providers' rules, through each client that reaches them."""

import json
from itertools import pairwise
from types import SimpleNamespace

import aiohttp
import pytest
import verifiers as vf
from hypothesis import given
from hypothesis import strategies as st
from verifiers.clients import OpenAIChatCompletionsTokenClient, resolve_client
from verifiers.v1.errors import ProviderError

import sightgym
from sightgym.adapters import v1 as v1_adapter
from sightgym.adapters import v1_requests
from sightgym.adapters.classic_client import faithful
from sightgym.adapters.evaluate import evaluate as run_in_process
from sightgym.chat.resending import fit_to_resend
from sightgym.scripted_server import scripted_server
from tests.hard_game import base_url, check_played, faults_of, hard_game
from tests.helpers import GAME, GEOMETRY, calls, converse, make, refuses, says
from tests.providers import (
    BOUND,
    CHAT_PROVIDERS,
    PROVIDERS,
    Anthropic,
    ClaudeGateway,
    Gemini,
    OpenAIChat,
    Responses,
    Turn,
)

ONE = {"num_examples": 1}
DONE = Turn("<tool>done()</tool>")


async def classic_output(provider, environment_id, arguments, **settings):
    environment = vf.load_environment(environment_id, **arguments)
    with scripted_server(provider) as url:
        config = vf.ClientConfig(
            client_type=provider.CLIENT,
            api_base_url=base_url(provider, url),
            api_key_var="LOOPBACK_KEY",
        )
        client, row = resolve_client(config), environment.get_eval_dataset()[0]
        output = await environment.run_rollout(row, client, "m", {"max_tokens": 99}, **settings)
        await client.close()
    assert output["error"] is None
    return output


async def classic(provider, environment_id, arguments):
    return (await classic_output(provider, environment_id, arguments))["info"]["episode"]


async def v1(provider, environment_id, arguments):
    with scripted_server(provider) as url:
        (row,) = await run_in_process(environment_id, arguments, url, classic=False)
    (trace,) = row["traces"]
    assert trace["ok"], trace["errors"]
    return trace["info"]["episode"]


async def own_loop(provider, environment_id, arguments):
    conversation = await converse(sightgym.make(environment_id, **arguments))
    while not conversation.episode.done:
        response = provider({"model": "m", "messages": list(conversation.request)})
        if response.status == 200:
            (choice,) = json.loads(response.text)["choices"]
            await conversation.answer(
                choice["message"], cut_off=choice["finish_reason"] == "length"
            )
        else:
            assert conversation.recover(response.text), response.text
    return conversation.episode.to_json()


ROUTES = [(classic, each) for each in PROVIDERS] + [(v1, each) for each in CHAT_PROVIDERS]
API_ROUTES = [(classic, OpenAIChat), (classic, Responses), (classic, Anthropic), (v1, OpenAIChat)]


@pytest.mark.parametrize("tool_format", ["xml", "native"])
@pytest.mark.parametrize(("run", "kind"), ROUTES + [(own_loop, each) for each in CHAT_PROVIDERS])
async def test_a_pruned_game_with_thinking_and_mistakes_is_accepted(run, kind, tool_format):
    arguments, turns = hard_game(tool_format, moves=7)
    provider = kind(turns)
    check_played(provider, await run(provider, GAME, arguments | {"max_images": 3}))


@pytest.mark.parametrize("limit", [{}, {"max_images": 1}])
async def test_claude_is_sent_all_the_thinking_that_is_still_valid(limit):
    arguments, turns = hard_game("xml")
    provider = Anthropic(turns)
    check_played(provider, await classic(provider, GAME, arguments | limit))
    kept = [json.dumps(request).count('"signature"') for request in provider.accepted]
    assert max(kept) >= (3 if limit else 20) and 0 in kept[1:]


async def test_thinking_that_claude_refuses_all_the_same_is_dropped(evaluate):
    provider = ClaudeGateway([Turn("<tool>screenshot()</tool>"), DONE])

    def script(request):
        return refuses(400, BOUND) if "signature" in json.dumps(request) else provider(request)

    (rollout,) = await evaluate(GAME, ONE, script)
    assert (rollout.error, rollout.info["ended"]) == (None, "done")


@pytest.mark.parametrize(("run", "kind"), API_ROUTES)
async def test_unseen_reasoning_costs_a_turn_where_silence_would_end_the_episode(run, kind):
    provider = kind([Turn(), Turn(cut_off=True), Turn(tool="submit")])
    assert faults_of(await run(provider, GEOMETRY, ONE)) == ["no_call", "cut_off", None]


async def test_an_empty_reply_that_was_cut_off_is_known_as_such(evaluate):
    class Uncounted(OpenAIChat):
        def respond(self, *arguments):
            return super().respond(*arguments) | {"usage": None}

    (rollout,) = await evaluate(GAME, ONE, Uncounted([Turn(cut_off=True), DONE]))
    assert faults_of(rollout.info["episode"]) == ["cut_off", None]


async def test_a_server_that_loses_its_signatures_gets_the_setting_that_works(evaluate, caplog):
    class Lossy(Gemini):
        message = OpenAIChat.message

    (rollout,) = await evaluate(GAME, ONE | {"tool_format": "native"}, Lossy([Turn(tool="left")]))
    assert "thought_signature" in rollout.error
    assert 'tool_format="xml"' in rollout.error + caplog.text
    (rollout,) = await evaluate(GAME, ONE, Lossy([Turn("<tool>left()</tool>"), DONE]))
    assert rollout.error is None


class Trainer(OpenAIChat):
    """As vLLM replies to a trainer: with the reasoning and the tokens."""

    def check(self, request):
        pass

    def call_id(self, number):
        return f"Xq{number:07}"

    def respond(self, request, turn, number):
        response = super().respond(request, turn, number) | {"prompt_token_ids": [1]}
        logprobs = {"content": [{"token": "a", "logprob": 0, "top_logprobs": []}]}
        response["choices"][0] |= {"token_ids": [2], "logprobs": logprobs}
        response["choices"][0]["message"]["reasoning_content"] = "Hmm."
        return response


TRAINED = [Turn("\n\n", "screenshot"), Turn(cut_off=True), Turn(), Turn(tool="done")]


def check_one_sample(prompts, replies):
    """A trainer extends a sample by its reply, tool results and then at most one user message."""
    assert len(prompts) == len(TRAINED)
    for (prompt, following), reply in zip(pairwise(prompts), replies):
        assert following[: len(prompt) + 1] == [*prompt, reply]
        added = [message["role"] for message in following[len(prompt) + 1 :]]
        assert added in (["tool", "user"], ["user"])


async def test_a_classic_training_rollout_stays_one_sample():
    arguments = ONE | {"tool_format": "native"}
    output = await classic_output(Trainer(TRAINED), GAME, arguments, state_columns=["trajectory"])
    steps = output["trajectory"]
    check_one_sample([step["prompt"] for step in steps], [step["completion"][0] for step in steps])


async def test_a_v1_training_rollout_stays_one_sample():
    trainer, episode = Trainer(TRAINED), await make("2048", tool_format="native").start(0)
    context = SimpleNamespace(model="m", client=SimpleNamespace(type="train"))
    with scripted_server(trainer) as url:
        await v1_adapter._play(sightgym.Conversation(episode, v1_adapter._encode), context, url, "")
    replies = [
        trainer.message({}, turn, number) | {"content": turn.text, "reasoning_content": "Hmm."}
        for number, turn in enumerate(TRAINED, 1)
    ]
    check_one_sample([request["messages"] for request in trainer.accepted], replies)


async def test_the_transcript_keeps_each_reply_as_it_was_written():
    conversation = await converse(make("2048", tool_format="native", max_images=1))
    reply = calls(("screenshot", {})) | {"content": " ", "thinking_blocks": [{"signature": "s"}]}
    await conversation.answer(reply)
    assert conversation.transcript[2] == reply
    assert conversation.request[2] == calls(("screenshot", {}))
    assert not conversation.recover("images are not supported")


async def test_a_clients_own_steps_and_settings_are_kept():
    class Own(OpenAIChatCompletionsTokenClient):
        async def get_response(self, *arguments, **keywords): ...

    headers = {"X-Session-ID": "example_id"}
    config = vf.ClientConfig(
        api_base_url="http://127.0.0.1:9",
        api_key_var="LOOPBACK_KEY",
        extra_headers_from_state=headers,
    )
    own, stock = Own(config), resolve_client(config)
    assert faithful(own) is own
    assert faithful(stock).config is config and faithful(stock).client is stock.client


TEXT = st.none() | st.text(" \na{}.", max_size=4)


@given(TEXT, TEXT, st.lists(st.tuples(TEXT, TEXT.map(lambda text: text or "")), max_size=2))
def test_any_reply_is_mended_once_and_for_all(content, reasoning, pairs):
    reply = calls(*pairs) if pairs else says(None)
    mended = fit_to_resend(reply | {"content": content, "reasoning_content": reasoning}, 0)
    results = [
        {"role": "tool", "tool_call_id": f"id{at}", "content": "."} for at in range(len(pairs))
    ]
    ClaudeGateway([]).check({"messages": [mended, *results]})
    assert fit_to_resend(mended, 0) is mended


@pytest.mark.parametrize(("run", "kind"), API_ROUTES)
async def test_a_rate_limit_is_waited_out_for_as_long_as_it_asks(run, kind):
    provider = kind([Turn(), Turn(), DONE], limit=1)
    await run(provider, GAME, ONE)
    assert provider.times_limited == 1


def limited(times, status=429, words="Slow down."):
    def script(request):
        script.requests += 1
        return refuses(status, words) if script.requests <= times else says(DONE.text)

    script.requests = 0
    return script


@pytest.fixture
def no_jitter(monkeypatch):
    monkeypatch.setattr(v1_requests, "FIRST_BACKOFF", 1e-6)


async def test_v1_outlasts_a_rate_limit_that_names_no_time(no_jitter):
    script = limited(12)
    await v1(script, GAME, ONE)
    assert script.requests == 13


async def post(script):
    with scripted_server(script) as url:
        async with aiohttp.ClientSession() as http:
            return await v1_requests.complete(http, url, b'{"model": "m", "messages": []}')


@pytest.mark.parametrize(
    ("status", "words", "requests"),
    [
        (503, "overloaded", 4),
        (400, "bad", 1),
        (429, "insufficient_quota", 1),
        (429, "Please try again in 7h12m.", 1),
    ],
)
async def test_v1_gives_up_on_what_will_not_pass(no_jitter, caplog, status, words, requests):
    script = limited(99, status, words)
    with pytest.raises(ProviderError, match=words):
        await post(script)
    assert (script.requests, "lower -c" in caplog.text) == (requests, status == 429)


async def test_v1_honours_retry_after_where_it_is_passed_on(no_jitter):
    provider = OpenAIChat([DONE] * 3, limit=1)
    provider.RATE_LIMITED = "Slow down."
    for _ in range(3):
        await post(provider)
    assert provider.times_limited == 1


@pytest.mark.parametrize(
    ("words", "seconds"),
    [
        ("Please try again in 1m2.5s. Visit", 62.5),
        ("Please try again in 250ms.", 0.25),
        ("Please retry in 30.5s.", 30.5),
        ("Please retry after 9 seconds.", 9),
        ("Please try again in a moment.", 0),
    ],
)
def test_the_wait_is_read_from_each_providers_words(words, seconds):
    assert v1_requests.asked_wait(None, words) == seconds
