"""The framework's floor: no task, tool, picture or rubric, and none of our code."""

import json

__all__ = ["Env", "Harness", "Taskset", "load_environment"]  # noqa: F822

GO_ON = {"role": "user", "content": "Go on."}


def load_environment(max_turns, num_examples):
    import verifiers as vf
    from datasets import Dataset

    class DoNothing(vf.MultiTurnEnv):
        async def env_response(self, messages, state, **_):
            return [vf.UserMessage(**GO_ON)]

    rows = Dataset.from_dict({"prompt": [[GO_ON]] * num_examples})
    return DoNothing(dataset=rows, max_turns=max_turns, rubric=vf.Rubric([lambda: 0]))


def __getattr__(name):
    if name not in __all__:
        raise AttributeError(name)
    import aiohttp
    import verifiers.v1 as vf

    class Config(vf.TasksetConfig):
        max_turns: int = 1
        num_examples: int = 1

    class Data(vf.TaskData):
        turns: int

    class Task(vf.Task[Data]):
        pass

    class Taskset(vf.Taskset[Task, Config]):
        def load(self):
            data = Data(prompt="Go on.", turns=self.config.max_turns)
            return [Task(data) for _ in range(self.config.num_examples)]

    class Harness(vf.Harness[vf.HarnessConfig]):
        EXECUTES_CODE = NEEDS_CONTAINER = False

        async def launch(self, ctx, trace, runtime, endpoint, secret, mcp_urls, data):
            messages = []
            async with aiohttp.ClientSession(headers={"Authorization": f"Bearer {secret}"}) as http:
                for _ in range(data.turns):
                    messages.append(GO_ON)
                    body = {"model": ctx.model, "messages": messages}
                    async with http.post(f"{endpoint}/chat/completions", json=body) as response:
                        messages.append(json.loads(await response.read())["choices"][0]["message"])
            return vf.ProgramResult(exit_code=0, stdout="", stderr="")

    class EnvConfig(vf.EnvConfig):
        agent: vf.AgentConfig = vf.AgentConfig(runtime=vf.SubprocessConfig())

    class Env(vf.Env[EnvConfig]):
        async def run(self, task, agents):
            await agents.agent.run(task)

    globals().update(Taskset=Taskset, Harness=Harness, Env=Env)
    return globals()[name]
