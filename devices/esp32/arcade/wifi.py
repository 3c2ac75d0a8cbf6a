"""Joins the wireless network."""

import asyncio
import time

import network

from . import status

JOIN_WITHIN_MS = 15_000
POLL_MS = 100
# ESP-IDF's reasons for finding no access point: none at all, or none with fitting security or enough signal.
NOT_FOUND = (201, 210, 211, 212)


class Wifi:
    def __init__(self, settings: dict) -> None:
        self.name = settings["name"]
        self._password = settings["password"]
        self._radio = network.WLAN(network.STA_IF)
        # A boot.py may have joined some network already, with power saving on.
        self._has_joined = False

    def is_up(self) -> bool:
        return self._radio.isconnected()

    def rssi(self) -> int:
        return self._radio.status("rssi")

    async def join(self) -> None:
        if self._has_joined and self.is_up():
            return
        try:
            await self._join()
            self._has_joined = True
        except (OSError, RuntimeError) as error:
            print("arcade: the radio failed:", error)
            raise status.OfflineError(status.NO_NETWORK, self.name)

    async def _join(self) -> None:
        radio = self._radio
        # Switching off ends the driver's own retries, during which it refuses to connect.
        radio.active(False)
        radio.active(True)
        # With power saving on, a message waits 100 ms or more for the radio to wake.
        radio.config(pm=radio.PM_NONE)
        radio.connect(self.name, self._password)
        began = time.ticks_ms()
        while not self.is_up():
            if time.ticks_diff(time.ticks_ms(), began) > JOIN_WITHIN_MS:
                # A wrong password shows up under several codes, and often as no code at all.
                reason = status.NO_NETWORK if radio.status() in NOT_FOUND else status.WIFI_REFUSED
                raise status.OfflineError(reason, self.name)
            await asyncio.sleep_ms(POLL_MS)
