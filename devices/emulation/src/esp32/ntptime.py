"""Stands in for the ESP32's `ntptime` module, on a network with no way to a time server."""

import errno

import bench


def settime():
    bench.block(bench.world["lookupMs"] * 1000)
    raise OSError(errno.ETIMEDOUT)
