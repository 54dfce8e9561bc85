"""A small policy learns aim-labs on the CPU, from pictures and rewards alone.

It is REINFORCE with a group baseline, as in GRPO: fork an episode, click in each fork, and push
towards the clicks that earned more than their group. Needs `pip install torch`.
"""

import asyncio
import io
import time

import numpy as np
import torch
from PIL import Image
from torch import nn

import sightgym

UPDATES = 150
GAMES = 16  # per update
FORKS = 32  # per game
SHRINK = 16  # the policy sees 64 x 48, and clicks the middle of one of those cells


class Policy(nn.Module):
    def __init__(self):
        super().__init__()
        self.layers = nn.Sequential(
            nn.Conv2d(3, 8, 3, padding=1, padding_mode="replicate"),
            nn.ReLU(),
            nn.Conv2d(8, 8, 3, padding=1, padding_mode="replicate"),
            nn.ReLU(),
            nn.Conv2d(8, 1, 3, padding=1, padding_mode="replicate"),
        )

    def forward(self, pictures):
        return torch.distributions.Categorical(logits=self.layers(pictures).flatten(1))


async def look(episodes):
    pictures = [Image.open(io.BytesIO(await episode.picture())) for episode in episodes]
    small = np.stack([picture.convert("RGB").reduce(SHRINK) for picture in pictures])
    return torch.from_numpy(small).permute(0, 3, 1, 2) / 255 - 0.5


async def click(episode, cell):
    row, column = divmod(int(cell), episode.environment.screen.width // SHRINK)
    await episode.act("click", x=(column + 0.5) * SHRINK, y=(row + 0.5) * SHRINK)


@torch.no_grad()
async def hit_rate(policy, environment):
    """Over whole games, sampling clicks as in training."""
    episodes = [await environment.start(task) for task in environment.tasks]
    while not episodes[0].done:
        for episode, cell in zip(episodes, policy(await look(episodes)).sample()):
            await click(episode, cell)
    return np.mean([episode.score().reward for episode in episodes])


async def main():
    torch.manual_seed(0)
    train = sightgym.make("aim-labs", split="train", max_turns=1, num_examples=UPDATES * GAMES)
    held_out = sightgym.make("aim-labs", split="test", num_examples=25)
    policy = Policy()
    optimizer = torch.optim.Adam(policy.parameters(), lr=2e-3)
    started = time.perf_counter()
    for update in range(UPDATES + 1):
        if update % 15 == 0:
            rate, seconds = await hit_rate(policy, held_out), time.perf_counter() - started
            print(f"update {update:3}  held-out hit rate {rate:6.1%}  {seconds:4.0f} s", flush=True)
        if update == UPDATES:
            break
        episodes = [await train.start(update * GAMES + game) for game in range(GAMES)]
        choices = policy(await look(episodes))
        cells = choices.sample((FORKS,))
        rewards = torch.zeros(FORKS, GAMES)
        for fork in range(FORKS):
            for game, episode in enumerate(episodes):
                attempt = episode.fork()
                await click(attempt, cells[fork, game])
                rewards[fork, game] = attempt.score().reward
        advantages = rewards - rewards.mean(0)
        optimizer.zero_grad()
        (-(advantages * choices.log_prob(cells)).mean()).backward()
        optimizer.step()


asyncio.run(main())
