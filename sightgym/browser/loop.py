"""The browser thread's event loop, which a forked child can let go of."""

import asyncio
import ctypes
import os
from pathlib import Path
from typing import Any

import uvloop


class BrowserLoop(uvloop.Loop):
    """uvloop, because asyncio's loop cannot start a process once verifiers has installed uvloop."""

    def __init__(self) -> None:
        super().__init__()
        self._driver_inputs: list[asyncio.BaseTransport] = []

    async def subprocess_exec(self, *arguments: Any, **keywords: Any) -> Any:
        driver: Any
        driver, protocol = await super().subprocess_exec(*arguments, **keywords)
        pipes = [*self._driver_inputs, driver.get_pipe_transport(0)]
        self._driver_inputs = [pipe for pipe in pipes if pipe and not pipe.is_closing()]
        return driver, protocol

    def disown(self, owner: object) -> None:
        """Leaves the parent's Playwright driver alone, in a forked child."""
        # Finalizers, even at exit, would act on the kernel objects that the parent still uses.
        ctypes.pythonapi.Py_IncRef(ctypes.py_object(owner))
        # The driver cleans up when its input closes, which a copy held here would prevent.
        with Path(os.devnull).open("wb") as nowhere:
            for pipe in self._driver_inputs:
                if not pipe.is_closing():
                    descriptor = pipe.get_extra_info("socket").fileno()
                    os.dup2(nowhere.fileno(), descriptor, inheritable=False)
