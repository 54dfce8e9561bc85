"""Prints the path of the Chromium that would be used, or fails."""

from sightgym.browser.locate import find_chromium

print(find_chromium())
