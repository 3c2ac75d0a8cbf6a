"""Why the box is not playing: how many times its LEDs blink, and what it says.

The serial console gets the English. The display gets the text of that name in settings.json, if there is one.
"""

CONNECTED = (0, "connectedAs", "Connected as")
JOINING = (1, "joining", "Joining Wi-Fi")
NO_NETWORK = (2, "noNetwork", "Wi-Fi not found")
WIFI_REFUSED = (3, "wifiRefused", "Wi-Fi refused")
NO_SERVER = (4, "noServerAt", "No server at")
TOKEN_REFUSED = (5, "tokenRefused", "Token refused")
TLS_FAILED = (6, "tlsFailed", "TLS failed")
NOT_SET_UP = (7, "notSetUp", "Not set up. Run")


class OfflineError(Exception):
    """Takes one of the reasons above, and a second line for the display."""
