"""Plays scripted right and wrong answers here and in the package's own Selenium environment.

Usage: python -m benchmarks.miniwob_agreement [PAGE ...]
"""

import asyncio
import re
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass, replace

from miniwob import selenium_actions as do
from miniwob.reward import get_raw_reward
from selenium.webdriver import ActionChains

from benchmarks.miniwob_scripts import SCRIPTS
from benchmarks.miniwob_selenium import selenium_environment
from sightgym.computer import Click, Drag, Press, Scroll, Type
from sightgym.miniwob.environment import MiniWob

ELEMENTS = """[...document.body.querySelectorAll("*")].flatMap((element) => {
  const { x, y, width, height } = element.getBoundingClientRect();
  return width && height ? [{
    names: [element.localName, `#${element.id}`, ...[...element.classList].map((c) => `.${c}`)],
    text: element.textContent.trim(), options: [...element.options ?? []].map((o) => o.text),
    box: [x, y, width, height], centre: [x + width / 2, y + height / 2],
  }] : [];
})"""
SELENIUM_KEYS = {"up": "<ArrowUp>", "down": "<ArrowDown>"}


@dataclass
class View:
    """What a script sees."""

    request: str
    look: Callable

    @property
    def quoted(self):
        return re.findall(r'"(.*?)"', self.request)

    @property
    def numbers(self):
        return [int(each) for each in re.findall(r"-?\d+", self.request)]

    def all(self, name):
        return [each for each in self.look() if name in each["names"]]

    def one(self, name):
        return self.all(name)[0]

    def click(self, name, corner=False):
        left, top, *_ = (element := self.one(name))["box"]
        return Click.at((left + 6, top + 8) if corner else element["centre"])


class SeeingMiniWob(MiniWob):
    """Its report also lists the elements, for the scripts."""

    def page(self, task):
        page = super().page(task)
        seeing = f"""import * as task from "./{page.module}";
        export const start = task.start;
        export const report = () => ({{ ...task.report(), elements: {ELEMENTS} }})"""
        return replace(page, files={**page.files, "seeing.js": seeing}, module="seeing.js")


async def ours(name, right):
    environment = SeeingMiniWob.load({"families": name, "zoom": 1, "split": "train"})
    episode = await environment.start(0)
    view = View(episode.task.prompt, lambda: episode.state.report["elements"])
    for action in SCRIPTS[name](view, right):
        if not episode.done:
            await episode.play([action])
    return episode


def perform(environment, action):
    """By the functions that the environment's own `step` calls, but for a drag."""
    driver = environment.instance.driver
    match action:
        case Click():
            do.execute_click_coords(action.x, action.y, driver)
        case Drag():
            # In one chain: between several, the driver forgets the button and selects no text.
            chain = ActionChains(driver, duration=0)
            pointer = chain.w3c_actions.pointer_action
            pointer.move_to_location(action.x1, action.y1).click_and_hold()
            pointer.move_to_location((action.x1 + action.x2) // 2, (action.y1 + action.y2) // 2)
            pointer.move_to_location(action.x2, action.y2).release()
            chain.perform()
        case Scroll():
            do.execute_scroll_coords(action.x, action.y, action.dy, 0, driver)
        case Type():
            do.execute_type_text(action.text, driver)
        case Press():
            for key in action.keys.split():
                named = SELENIUM_KEYS.get(key, f"<{key.title()}>")
                do.execute_press_key(key.replace("ctrl+", "C-") if "+" in key else named, driver)
    time.sleep(MiniWob.seconds_per_action)


def theirs(environment, name, right, seed):
    driver = environment.instance.driver
    observation, _ = environment.reset(seed=seed)
    driver.execute_script("clearTimeout(core.EP_TIMER)")  # we have no time limit either
    view = View(observation["utterance"], lambda: driver.execute_script(f"return {ELEMENTS}"))
    for action in SCRIPTS[name](view, right):
        if not environment.instance.get_metadata()["done"]:
            perform(environment, action)
    return view.request, get_raw_reward(environment.instance.get_metadata())


def compare(name):
    """Our raw rewards for the right and the wrong answer, and whether theirs are the same."""
    rewards, agree = [], True
    with selenium_environment(name, refresh_freq=1) as environment:
        for right in (True, False):
            episode = asyncio.run(ours(name, right))
            rewards.append(reward := episode.score().metrics["raw_reward"])
            their = theirs(environment, name, right, episode.task.seed)
            agree &= their == (episode.task.prompt, reward)
    return rewards, agree


def main(*names):
    failures = 0
    for name in names or SCRIPTS:
        (right, wrong), agrees = compare(name)
        failures += not (agrees and right == 1 and wrong < 1)
        print(
            f"{name}: {right:g} and {wrong:g}, {'agreed' if agrees else 'NOT AGREED'}", flush=True
        )
    print(f"{len(names or SCRIPTS) - failures} of {len(names or SCRIPTS)} pages agree.")
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
