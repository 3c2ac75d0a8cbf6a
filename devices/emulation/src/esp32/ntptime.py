"""Stands in for the ESP32's `ntptime` module, on a network with no way to a time server."""

import errno


def settime():
    raise OSError(errno.ETIMEDOUT)
