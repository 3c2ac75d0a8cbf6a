"""The box's LEDs, buzzer and displays. A button's echo lies over whatever shows are playing."""

import json
import time

from machine import I2C, PWM, Pin

from .lcd import Lcd
from .oled import Oled
from .show import FOR_EVER, Show

WHILE_HELD = 0
NO_ECHO = (0, 0, WHILE_HELD)
HALF_DUTY = 32768
LOWEST_HERTZ = 20
HIGHEST_HERTZ = 20_000
BLINK_MS = 150
BLINK_GAP_MS = 250
BLINK_PAUSE_MS = 1600
# The LCD's backpack is rated for the slower bus only.
LCD_BUS_HERTZ = 100_000
OLED_BUS_HERTZ = 400_000


class Panel:
    def __init__(self, profile: dict, texts: dict) -> None:
        self._texts = texts
        names = sorted(profile.get("leds", {}))
        self._leds = [Pin(profile["leds"][name], Pin.OUT, value=0) for name in names]
        self._buzzer = PWM(Pin(profile["buzzer"]), freq=1000, duty_u16=0) if "buzzer" in profile else None
        self.parts = {"leds": names, "buzzer": "buzzer" in profile}
        self.lcd = self.oled = None
        if "i2c" in profile:
            self._add_displays(profile)
        self.displays = [display for display in (self.lcd, self.oled) if display]
        self._lit = self._hertz = self._echo_at = 0
        self._explained = self._echo_button = None
        self._reset()

    def obey(self, kind: str, payload: bytes) -> None:
        if kind == "led":
            message = json.loads(payload)
            self._lights = self._begin(message, message.get("on", 0))
        elif kind == "buzzer":
            self._sound = self._begin(json.loads(payload), 0)
        elif kind == "echo":
            table = json.loads(payload).items()
            self._echoes = {name: (int(mask), int(hertz), int(ms)) for name, (mask, hertz, ms) in table}
        elif kind == "lcd" and self.lcd:
            message = json.loads(payload)
            self.lcd.show(message["lines"], message.get("glyphs", {}))

    def button(self, name: str, down: bool) -> None:
        if down and name in self._echoes:
            self._echo, self._echo_button, self._echo_at = self._echoes[name], name, time.ticks_ms()
        elif not down and name == self._echo_button and self._echo[2] == WHILE_HELD:
            self._echo = NO_ECHO

    def explain(self, reason: tuple[int, str, str], detail: str) -> None:
        """Shows one of the reasons in status.py on whatever the box has, and on the serial console."""
        blinks, name, english = reason
        print("arcade:", english + ":", detail)
        if reason == self._explained:
            return
        self._explained = reason
        self._reset()
        if blinks:
            blink = ((1 << len(self._leds)) - 1, BLINK_MS, BLINK_GAP_MS)
            self._lights = Show([blink] * blinks + [(0, BLINK_PAUSE_MS)], FOR_EVER)
        for display in self.displays:
            display.show([self._texts.get(name, english), detail])

    def update(self) -> None:
        now = time.ticks_ms()
        if self._echo[2] != WHILE_HELD and time.ticks_diff(now, self._echo_at) >= self._echo[2]:
            self._echo = NO_ECHO
        mask = self._lights.value_at(now) | self._echo[0]
        if mask != self._lit:
            self._lit = mask
            for index, led in enumerate(self._leds):
                led.value(mask >> index & 1)
        self.sound(self._echo[1] or self._sound.value_at(now))

    def sound(self, hertz: int) -> None:
        if hertz == self._hertz or not self._buzzer:
            return
        self._hertz = hertz
        audible = LOWEST_HERTZ <= hertz <= HIGHEST_HERTZ
        if audible:
            self._buzzer.freq(hertz)
        self._buzzer.duty_u16(HALF_DUTY if audible else 0)

    def _add_displays(self, profile: dict) -> None:
        pins = profile["i2c"]
        hertz = LCD_BUS_HERTZ if "lcd" in profile else OLED_BUS_HERTZ
        bus = I2C(0, sda=Pin(pins["sda"]), scl=Pin(pins["scl"]), freq=hertz)
        if "lcd" in profile:
            self.lcd = Lcd(bus, profile["lcd"])
            self.parts["lcd"] = self.lcd.size
        if "oled" in profile:
            self.oled = Oled(bus, profile["oled"])
            self.parts["oled"] = self.oled.size

    def _begin(self, message: dict, after: int) -> Show:
        steps = message.get("steps", ())
        if steps:
            self._echo = NO_ECHO
        return Show(steps, message.get("repeat", 1), after)

    def _reset(self) -> None:
        self._lights = self._sound = Show()
        self._echoes = {}
        self._echo = NO_ECHO
