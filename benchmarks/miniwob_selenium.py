"""The `miniwob` package's own environment. It needs `chromedriver` on PATH."""

import os
import shutil
from contextlib import contextmanager, suppress

import gymnasium
import miniwob  # noqa: F401 (registers the environments)
import psutil

from benchmarks.processes import descendants
from sightgym.browser.locate import find_chromium
from sightgym.browser.process import SETTINGS


@contextmanager
def selenium_environment(page, **arguments):
    driver = shutil.which("chromedriver")
    assert driver, "Install chromedriver (on Debian: apt-get install chromium-driver)."
    # With our fonts, so that its pages are laid out as ours are.
    os.environ.update(SETTINGS, MINIWOB_CHROMEDRIVER=driver, MINIWOB_CHROME_BINARY=find_chromium())
    environment = gymnasium.make(f"miniwob/{page}-v1", **arguments).unwrapped
    browser = descendants(psutil.Process(environment.instance.driver.service.process.pid))
    try:
        yield environment
    finally:
        environment.close()
        for process in browser:  # chromedriver ends only Debian's wrapper script
            with suppress(psutil.NoSuchProcess):
                process.kill()
