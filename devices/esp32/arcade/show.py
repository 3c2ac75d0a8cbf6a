"""Plays steps of lights or of sound on the box's own clock."""

import time

FOR_EVER = 0


class Show:
    """Steps are `[value, ms, restMs]`, the last optional. `after` is the value once they are over."""

    def __init__(self, steps: list = (), repeat: int = 1, after: int = 0) -> None:
        self._steps = [(int(step[0]), int(step[1]), int(step[1] + sum(step[2:3]))) for step in steps]
        self._steps = [step for step in self._steps if step[2] > 0]
        self._rounds_left = int(repeat)
        self._after = int(after)
        self._index = 0
        self._step_at = time.ticks_ms()

    def value_at(self, now: int) -> int:
        while self._steps:
            value, ms, length_ms = self._steps[self._index]
            elapsed_ms = time.ticks_diff(now, self._step_at)
            if elapsed_ms < length_ms:
                return value if elapsed_ms < ms else 0
            self._step_at = time.ticks_add(self._step_at, length_ms)
            self._index = (self._index + 1) % len(self._steps)
            if self._index == 0 and self._rounds_left != FOR_EVER:
                self._rounds_left -= 1
                if self._rounds_left == 0:
                    self._steps = None
        return self._after
