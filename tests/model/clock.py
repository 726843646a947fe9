"""An event loop on which sleeping takes no time."""

import asyncio
import math
import selectors


class _Skipping(selectors.DefaultSelector):
    seconds = 0.0

    def select(self, timeout=None):
        assert timeout is not None, "every task waits, and nothing will wake one"
        self.seconds += timeout
        return []


class VirtualLoop(asyncio.SelectorEventLoop):
    def __init__(self):
        self._skipping = _Skipping()
        self._last_for = {}
        super().__init__(self._skipping)

    def call_at(self, when, *arguments, **options):
        """Timers for one instant fire in the order in which they were set. Asyncio's heap would mix them."""
        taken = self._last_for.get(when)
        self._last_for[when] = when if taken is None else math.nextafter(taken, math.inf)
        return super().call_at(self._last_for[when], *arguments, **options)

    def time(self):
        return self._skipping.seconds


def run_on_virtual_time(coroutine):
    with asyncio.Runner(loop_factory=VirtualLoop) as runner:
        return runner.run(coroutine)
