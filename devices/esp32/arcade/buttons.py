"""Takes a button's first edge, so that feedback is instant, and then ignores it while its contacts bounce."""

import time

from machine import Pin

BOUNCE_MS = 25
# Interference on a long wire is over within this time.
SPIKE_US = 100


class Button:
    def __init__(self, name: str, number: int, pressed_high: bool) -> None:
        self.name = name
        self.down = False
        self._pin = Pin(number, Pin.IN, Pin.PULL_DOWN if pressed_high else Pin.PULL_UP)
        self._pressed_level = int(pressed_high)
        self._changed_at = None

    def has_changed(self, now: int) -> bool:
        if self._changed_at is not None and time.ticks_diff(now, self._changed_at) < BOUNCE_MS:
            return False
        self._changed_at = None
        if self._is_pressed() == self.down:
            return False
        time.sleep_us(SPIKE_US)
        if self._is_pressed() == self.down:
            return False
        self.down = not self.down
        self._changed_at = now
        return True

    def _is_pressed(self) -> bool:
        return self._pin.value() == self._pressed_level


class Buttons:
    def __init__(self, profile: dict) -> None:
        pins = profile.get("buttons", {})
        self.names = sorted(pins)
        self._buttons = [Button(name, pins[name], profile.get("pressedHigh", False)) for name in self.names]

    def held(self) -> list[str]:
        return [button.name for button in self._buttons if button.down]

    def poll(self, on_change: callable) -> None:
        """Calls back with a button's name, whether it is down, and the `ticks_ms` at which that was first seen."""
        now = time.ticks_ms()
        for button in self._buttons:
            if button.has_changed(now):
                on_change(button.name, button.down, now)
