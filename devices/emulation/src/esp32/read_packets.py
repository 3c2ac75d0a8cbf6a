"""Gives the firmware's MQTT client each line of hex on stdin as all that a broker sent, and prints what came of it."""

import asyncio
import binascii
import json
import sys

from arcade import mqtt


class Recording:
    def __init__(self, data):
        self._data = data

    async def readexactly(self, count):
        data, self._data = self._data[:count], self._data[count:]
        if len(data) < count:
            raise EOFError
        return data

    def write(self, data):
        pass

    async def drain(self):
        pass


async def connect_to(data):
    heard = []
    client = mqtt.Client()
    client._stream = Recording(data)
    try:
        await client.log_in("box", "token", "bye", "{}")
        await client.subscribe("down/+")
        await client.keep_receiving(
            lambda topic, payload: heard.append([list(topic.encode()), list(payload)]), lambda: heard.append("pong")
        )
    except Exception as error:
        return {"heard": heard, "error": type(error).__name__}


for line in sys.stdin:
    print(json.dumps(asyncio.run(connect_to(binascii.unhexlify(line.strip())))))
