"""What the two displays share: drawing in the background, and surviving a loose wire."""

import asyncio

from machine import I2C

RETRY_MS = 1000
# A display that was powered up with the board takes this long to listen.
POWER_UP_MS = 100


class Display:
    """A subclass has `_start`, which readies the hardware, and `_draw`, which sends what has changed.

    Both write a few bytes at a time, because the bus blocks and a button must not wait for it.
    Its `NOTHING` is a write with no effect.
    """

    def __init__(self, bus: I2C, addresses: list[int]) -> None:
        self._bus = bus
        self._addresses = addresses
        self._address = None
        self._changed = asyncio.Event()

    async def keep_drawn(self) -> None:
        await asyncio.sleep_ms(POWER_UP_MS)
        asyncio.create_task(self._keep_checking())
        attempts = 0
        while True:
            self._address = self._addresses[attempts % len(self._addresses)]
            try:
                await self._start()
                while True:
                    self._changed.clear()
                    await self._write(self.NOTHING)
                    await self._draw()
                    await self._changed.wait()
            except OSError:
                attempts += 1
            if attempts == len(self._addresses):
                print("arcade: no display answers at", " or ".join(hex(address) for address in self._addresses))
            if attempts % len(self._addresses) == 0:
                await asyncio.sleep_ms(RETRY_MS)

    async def _keep_checking(self) -> None:
        """A display that loses power under a still picture must be missed, or it would come back blank for good."""
        while True:
            await asyncio.sleep_ms(RETRY_MS)
            self._changed.set()

    async def _write(self, data: bytes) -> None:
        self._bus.writeto(self._address, data)
        await asyncio.sleep_ms(0)
