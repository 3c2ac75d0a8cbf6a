"""Puts the box together from its profile, and keeps it running."""

import asyncio
import json
import random

import machine

from . import status
from .buttons import Buttons
from .panel import Panel
from .server_link import ServerLink
from .wifi import Wifi

# Looking up a name and shaking hands for TLS both block, for some seconds at worst.
WATCHDOG_MS = 30_000
FIRST_RETRY_MS = 500
LONGEST_RETRY_MS = 15_000
# A connection that is cut sooner than this, as when two boards share an id, counts as a failure.
STEADY_MS = 10_000


def run() -> None:
    profile = _read("profile.json") or {}
    settings = _read("settings.json")
    panel = Panel(profile, (settings or {}).get("texts", {}))
    buttons = Buttons(profile)
    link = ServerLink(settings, panel, buttons)
    tasks = [display.keep_drawn() for display in panel.displays]
    if settings:
        tasks.append(_stay_connected(Wifi(settings["wifi"]), link, panel))
    else:
        panel.explain(status.NOT_SET_UP, "arcade provision")
    try:
        asyncio.run(asyncio.gather(_play(buttons, panel, link), *tasks))
    finally:
        # Ctrl-C leaves the event loop without unwinding its tasks, and PWM would sound on.
        panel.sound(0)


async def _play(buttons: Buttons, panel: Panel, link: ServerLink) -> None:
    watchdog = machine.WDT(timeout=WATCHDOG_MS)

    def on_change(name: str, down: bool, at: int) -> None:
        panel.button(name, down)
        link.button(name, down, at)

    while True:
        buttons.poll(on_change)
        panel.update()
        watchdog.feed()
        await asyncio.sleep_ms(1)


async def _stay_connected(wifi: Wifi, link: ServerLink, panel: Panel) -> None:
    retry_ms = FIRST_RETRY_MS
    panel.explain(status.JOINING, wifi.name)
    while True:
        try:
            await wifi.join()
            await link.run(wifi)
        except status.OfflineError as offline:
            panel.explain(*offline.args)
        if link.take_online_ms() >= STEADY_MS:
            retry_ms = FIRST_RETRY_MS
        # The jitter keeps a room full of boxes from all coming back in the same instant.
        wait_ms = random.randint(retry_ms // 2, retry_ms)
        print("arcade: trying again in", wait_ms, "ms")
        await asyncio.sleep_ms(wait_ms)
        retry_ms = min(retry_ms * 2, LONGEST_RETRY_MS)


def _read(path: str) -> dict | None:
    try:
        with open(path) as file:
            return json.load(file)
    except (OSError, ValueError) as error:
        print("arcade: cannot read", path, error)
        return None
