"""An HD44780 character display behind a PCF8574 backpack."""

import asyncio

from machine import I2C

from .display import Display

# The PCF8574 and the PCF8574A, with no jumper soldered.
USUAL_ADDRESSES = [0x27, 0x3F]

# The backpack's pins. The upper four carry the data.
COMMAND = 0x00
DATA = 0x01
ENABLE = 0x04
BACKLIGHT = 0x08

# Two lines on four wires; display on, with no cursor; move right after each character.
SETUP = b"\x28\x0c\x06"
# Undoes any scrolling by an earlier program: restarting the board does not reset the display.
HOME = b"\x02"
SET_GLYPH_ADDRESS = 0x40
SET_TEXT_ADDRESS = 0x80
MAX_GLYPHS = 8
SLOW_COMMAND_MS = 6
CHARACTERS_A_WRITE = 4


class Lcd(Display):
    NOTHING = bytes((BACKLIGHT,))

    def __init__(self, bus: I2C, settings: dict) -> None:
        super().__init__(bus, [settings["address"]] if "address" in settings else USUAL_ADDRESSES)
        self.size = settings.get("size", [16, 2])
        self._shown = {}
        self.show([])

    def show(self, lines: list[str], glyphs: dict | None = None) -> None:
        columns, rows = self.size
        drawn = sorted(glyphs or ())[:MAX_GLYPHS]
        wanted = [(SET_GLYPH_ADDRESS | slot << 3, bytes(glyphs[character])) for slot, character in enumerate(drawn)]
        for row in range(rows):
            line = lines[row][:columns] if row < len(lines) else ""
            codes = bytes(_code(character, drawn) for character in line) + b" " * (columns - len(line))
            # Rows three and four carry on from the ends of rows one and two.
            wanted.append((SET_TEXT_ADDRESS | row % 2 * 0x40 + row // 2 * columns, codes))
        self._wanted = wanted
        self._changed.set()

    async def _start(self) -> None:
        # Whatever mode the controller was left in, these bring it to eight wires and then to four.
        for nibble in (0x30, 0x30, 0x30, 0x20):
            await self._write(bytes((BACKLIGHT,) + _pulse(nibble)))
            await asyncio.sleep_ms(SLOW_COMMAND_MS)
        await self._send(COMMAND, SETUP + HOME)
        await asyncio.sleep_ms(SLOW_COMMAND_MS)
        self._shown = {}

    async def _draw(self) -> None:
        for address, content in self._wanted:
            if self._shown.get(address) == content:
                continue
            await self._send(COMMAND, (address,))
            for start in range(0, len(content), CHARACTERS_A_WRITE):
                await self._send(DATA, content[start : start + CHARACTERS_A_WRITE])
            self._shown[address] = content

    async def _send(self, register: int, values: bytes) -> None:
        # The register must be chosen before the first pulse begins.
        pins = [register | BACKLIGHT]
        for value in values:
            pins.extend(_pulse(value & 0xF0 | register) + _pulse(value << 4 & 0xF0 | register))
        await self._write(bytes(pins))


def _pulse(pins: int) -> tuple[int, int]:
    return pins | BACKLIGHT | ENABLE, pins | BACKLIGHT


def _code(character: str, drawn: list[str]) -> int:
    if character in drawn:
        return drawn.index(character)
    return ord(character if " " <= character <= "}" else "?")
