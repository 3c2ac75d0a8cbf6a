"""Why the box is not playing: how many times its LEDs blink, and what its display says."""

CONNECTED = (0, "Connected as")
JOINING = (1, "Joining Wi-Fi")
NO_NETWORK = (2, "Wi-Fi not found")
WIFI_REFUSED = (3, "Wi-Fi refused")
NO_SERVER = (4, "No server at")
TOKEN_REFUSED = (5, "Token refused")
TLS_FAILED = (6, "TLS failed")
NOT_SET_UP = (7, "Not set up. Run")


class OfflineError(Exception):
    """Takes one of the reasons above, and a second line for the display."""
