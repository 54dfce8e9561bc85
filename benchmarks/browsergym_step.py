"""BrowserGym's draw step on stock Excalidraw. Runs in a virtual environment of its own."""

import json
import sys
import time
from statistics import median

import browsergym.core  # noqa: F401 (registers the environment)
import gymnasium
from browsergym.core.action.highlevel import HighLevelActionSet
from playwright.sync_api import BrowserType

url, chromium, drags = json.loads(sys.argv[1])

# Its chat window launches a second browser, and takes no launch options.
launch = BrowserType.launch
# Its screenshot drops the viewport's size for the window's.
flags = ["--host-resolver-rules=MAP * ~NOTFOUND", "--window-size=1920,1080"]
BrowserType.launch = lambda self, **options: launch(
    self, **options | {"executable_path": chromium, "args": flags}
)
environment = gymnasium.make(
    "browsergym/openended",
    task_kwargs={"start_url": url},
    viewport={"width": 1920, "height": 1080},
    slow_mo=0,
    pre_observation_delay=0,
    action_mapping=HighLevelActionSet(subsets=["coord"], multiaction=True).to_python_code,
)
times = []
for at, (key, start, end) in enumerate(drags):
    if at % 3 == 0:
        environment.reset()
    started = time.perf_counter()
    observation, *_ = environment.step(
        f"keyboard_press({key!r})\nmouse_drag_and_drop{(*start, *end)}"
    )
    times.append(time.perf_counter() - started)
    assert not observation["last_action_error"], observation["last_action_error"]
    assert (
        environment.unwrapped.page.evaluate("excalidrawAPI.getSceneElements().length") == at % 3 + 1
    )
environment.close()
print(json.dumps(median(times)))
