"""Spreads the classic API's rollouts over copies of their client.

For each request, httpx takes time in the square of a client's connections, and it lets some
requests wait for ever behind newer ones. With a thousand rollouts that outweighs all other work.
"""

from collections import Counter, defaultdict

from verifiers.clients import Client, OpenAIChatCompletionsClient

ROLLOUTS_PER_LANE = 16


class Lanes:
    def __init__(self) -> None:
        self._rollouts: defaultdict[Client, Counter[Client]] = defaultdict(Counter)

    def join(self, client: Client) -> Client:
        """The client itself while it has room, or if it was not made from a config."""
        lanes, lane = self._rollouts[client], client
        if type(client) is OpenAIChatCompletionsClient and client.config:
            with_room = (each for each in (client, *lanes) if lanes[each] < ROLLOUTS_PER_LANE)
            lane = next(with_room, None) or OpenAIChatCompletionsClient(client.config)
        lanes[lane] += 1
        return lane

    async def leave(self, client: Client, lane: Client) -> None:
        lanes = self._rollouts[client]
        lanes[lane] -= 1
        if lanes[lane]:
            return
        del lanes[lane]
        if not lanes:
            del self._rollouts[client]
        if lane is not client:
            await lane.close()
