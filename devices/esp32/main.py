"""Arcade Fleet firmware for the ESP32. It knows no game: it reports buttons, and shows what it is told."""

import sys
import time

import machine

from arcade import box

# Long enough to read the error, or to press Ctrl-C.
RESTART_AFTER_S = 5

try:
    box.run()
except Exception as error:
    sys.print_exception(error)
    time.sleep(RESTART_AFTER_S)
    machine.reset()
