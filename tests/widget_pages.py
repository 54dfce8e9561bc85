"""browser-widgets with a page that also reports overlapping and cut-off controls."""

from dataclasses import replace
from pathlib import Path

from sightgym.widgets.environment import Widgets

SCRIPT = Path(__file__).with_name("widget_faults.js").read_text()


class Inspected(Widgets):
    def page(self, task):
        return replace(super().page(task), files={"faults.js": SCRIPT}, module="faults.js")


async def faults_on_the_way(episode):
    """Solves it. Gives what was wrong with any page on the way, and with the outcome."""
    faults = list(episode.state.report["faults"])
    while not episode.done:
        await episode.play(episode.solution())
        faults += episode.state.report["faults"]
    if not episode.score().success:
        faults.append(f"the solver {episode.score().why}")
    return list(dict.fromkeys(faults))
