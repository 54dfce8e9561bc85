"""Watches a process and its descendants."""

import threading
import time
from contextlib import suppress

import numpy as np
import psutil

MB = 2**20


def descendants(root=None):
    return (root or psutil.Process()).children(recursive=True)


def chromium_processes(kind=None, root=None):
    """Our own descendants of one kind: "browser", "renderer", or None for all of Chromium's."""
    found = []
    for process in descendants(root):
        with suppress(psutil.Error):
            command = " ".join(process.cmdline())
            own = command.partition("--type=")[2].partition(" ")[0] or "browser"
            is_chromium = "chrom" in process.exe().rpartition("/")[2]
            if is_chromium and kind in (None, own):
                found.append(process)
    return found


def cpu_seconds():
    """Of the process tree so far, with the children that have ended."""
    total = time.process_time()
    for process in descendants():
        with suppress(psutil.Error):
            total += sum(process.cpu_times()[:4])
    return total


def pss(processes):
    """Megabytes, with shared pages divided among their users."""
    total = 0
    for process in processes:
        with suppress(psutil.Error):
            total += process.memory_full_info().pss
    return total / MB


def survivors(processes, seconds=15):
    deadline = time.monotonic() + seconds

    def alive(process):
        with suppress(psutil.Error):
            return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
        return False

    while (left := list(filter(alive, processes))) and time.monotonic() < deadline:
        time.sleep(0.05)
    return left


class Monitor(threading.Thread):
    """Samples a process tree's CPU time and memory while the `with` block runs."""

    def __init__(self, pid):
        super().__init__(daemon=True)
        self.root = psutil.Process(pid)
        self.peak_mb = self.browser_peak_mb = 0
        self._timeline, self._seconds_by_pid = [], {}
        self._finished = threading.Event()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self._finished.set()
        self.join()

    def run(self):
        while not self._finished.wait(0.2):
            with suppress(psutil.Error):
                tree = [self.root, *descendants(self.root)]
                for process in tree:
                    with suppress(psutil.Error):
                        self._seconds_by_pid[process.pid] = sum(process.cpu_times()[:2])
                self._timeline.append((time.time(), sum(self._seconds_by_pid.values())))
                if len(self._timeline) % 8 == 0:  # reading PSS is slow
                    browser = chromium_processes(root=self.root)
                    browser_mb = pss(browser)
                    self.browser_peak_mb = max(self.browser_peak_mb, browser_mb)
                    self.peak_mb = max(self.peak_mb, browser_mb + pss(set(tree) - set(browser)))

    def cpu_seconds(self, start, end):
        before, after = np.interp([start, end], *zip(*self._timeline))
        return after - before
