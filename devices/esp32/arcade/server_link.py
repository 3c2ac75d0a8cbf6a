"""The box's side of the arcade's MQTT protocol."""

import asyncio
import binascii
import errno
import gc
import json
import os
import time

from . import VERSION, mqtt, status, tls
from .buttons import Buttons
from .panel import Panel
from .wifi import Wifi

CONNECT_WITHIN_MS = 15_000
HEALTH_EVERY_MS = 10_000
PONG_WITHIN_MS = 8_000
CHECK_EVERY_MS = 250
# After a lost OLED message, more out-of-step ones are on their way; one hello answers for them all.
HELLO_AGAIN_MS = 1_000
MAX_PAYLOAD = 512
# The protocol's clock wraps at 2^30. So does an ESP32's `ticks_ms`, but MicroPython does not promise that.
CLOCK_MASK = 0x3FFFFFFF


class ServerLink:
    def __init__(self, settings: dict, panel: Panel, buttons: Buttons) -> None:
        self._settings = settings
        self._panel = panel
        self._buttons = buttons
        self._parts = dict(panel.parts, buttons=buttons.names, echo=True, clock=True, maxPayload=MAX_PAYLOAD)
        self._boot = _marker()
        self._conn = None
        self._client = None
        self._seq = 0
        self._online_ms = 0
        self._hello_at = 0
        self._lost_track = False
        self._pinged_at = None
        self._rtt_ms = None
        self._counted_at = time.ticks_ms()
        self._uptime_ms = 0
        self._trusts_clock = False

    def button(self, name: str, down: bool, at: int) -> None:
        """While there is no connection this says nothing. The next hello lists what is still held."""
        self._seq += 1
        self._say("button", {"name": name, "down": down, "seq": self._seq, "ms": at & CLOCK_MASK})

    def take_online_ms(self) -> int:
        """How long the box has been connected since this was last asked."""
        online_ms, self._online_ms = self._online_ms, 0
        return online_ms

    async def run(self, wifi: Wifi) -> None:
        """Connects and plays until the connection fails, then raises OfflineError with the reason."""
        broker = self._settings["broker"]
        if broker["tls"] and not self._trusts_clock:
            tls.set_clock(self._settings["provisionedAt"])
            self._trusts_clock = True
        client = mqtt.Client()
        tasks = []
        try:
            await asyncio.wait_for_ms(self._connect(client, broker), CONNECT_WITHIN_MS)
            self._client = client
            self._panel.explain(status.CONNECTED, self._settings["id"])
            self._hello()
            jobs = (client.keep_sending(), client.keep_receiving(self._obey, self._on_pong), self._watch(wifi))
            tasks = [asyncio.create_task(job) for job in jobs]
            await asyncio.gather(*tasks)
        except mqtt.RefusedError:
            raise status.OfflineError(status.TOKEN_REFUSED, self._settings["id"])
        except (OSError, EOFError, ValueError, asyncio.TimeoutError) as error:
            print("arcade: the connection failed:", repr(error))
            untrusted = broker["tls"] and not self._client and tls.is_failure(error)
            self._trusts_clock = not untrusted
            raise status.OfflineError(status.TLS_FAILED if untrusted else status.NO_SERVER, broker["host"])
        finally:
            self._client = None
            for task in tasks:
                task.cancel()
            client.close()

    async def _connect(self, client: mqtt.Client, broker: dict) -> None:
        self._conn = _marker()
        await client.open(broker["host"], broker["port"], tls.context() if broker["tls"] else None)
        will = json.dumps({"conn": self._conn})
        await client.log_in(self._settings["id"], self._settings["token"], self._topic("up/bye"), will)
        await client.subscribe(self._topic("down/+"))

    async def _watch(self, wifi: Wifi) -> None:
        self._pinged_at = self._rtt_ms = None
        next_ping_ms = 0
        while wifi.is_up() and (self._pinged_at is None or _since(self._pinged_at) < PONG_WITHIN_MS):
            if self._online_ms >= next_ping_ms:
                next_ping_ms += HEALTH_EVERY_MS
                self._pinged_at = time.ticks_ms()
                self._client.ping()
            if self._rtt_ms is not None:
                self._report_health(wifi)
            if self._lost_track and not 0 <= _since(self._hello_at) < HELLO_AGAIN_MS:
                self._hello()
            await asyncio.sleep_ms(CHECK_EVERY_MS)
            self._online_ms += CHECK_EVERY_MS
        raise OSError(errno.ETIMEDOUT)

    def _on_pong(self) -> None:
        if self._pinged_at is not None:
            self._rtt_ms = _since(self._pinged_at)
            self._pinged_at = None

    def _report_health(self, wifi: Wifi) -> None:
        # The millisecond counter wraps every twelve days, so uptime is added up from its differences.
        self._uptime_ms += max(0, _since(self._counted_at))
        self._counted_at = time.ticks_ms()
        health = {"conn": self._conn, "uptimeS": self._uptime_ms // 1000, "rttMs": self._rtt_ms}
        self._say("health", dict(health, rssi=wifi.rssi(), freeBytes=gc.mem_free()))
        self._rtt_ms = None

    def _obey(self, topic: str, payload: bytes) -> None:
        kind = topic.rsplit("/", 1)[-1]
        try:
            if kind == "rollcall":
                self._hello()
            elif kind == "sync":
                self._say("sync", {"n": int(json.loads(payload)["n"]), "ms": time.ticks_ms() & CLOCK_MASK})
            elif kind == "oled" and self._panel.oled:
                self._lost_track = not self._panel.oled.apply(payload)
            else:
                self._panel.obey(kind, payload)
        except Exception as error:
            # Of any kind: a number that is too large gives an OverflowError or a MemoryError.
            print("arcade: ignored a bad", kind, "message:", repr(error))

    def _hello(self) -> None:
        self._hello_at = time.ticks_ms()
        self._lost_track = False
        hello = dict(self._parts, boot=self._boot, conn=self._conn, firmware="esp32 " + VERSION)
        self._say("hello", dict(hello, held=self._buttons.held()))

    def _say(self, kind: str, message: dict) -> None:
        if self._client:
            self._client.publish(self._topic("up/" + kind), json.dumps(message))

    def _topic(self, rest: str) -> str:
        return "arcade/v1/" + self._settings["id"] + "/" + rest


def _marker() -> str:
    return binascii.hexlify(os.urandom(4)).decode()


def _since(moment: int) -> int:
    return time.ticks_diff(time.ticks_ms(), moment)
