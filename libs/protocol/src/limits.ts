/** A larger payload from a box is dropped. */
export const MAX_PAYLOAD_BYTES = 4096;
/** A packet that announces more closes its connection unread. */
export const MAX_PACKET_BYTES = 65_536;
/** The same, for any packet but a publish. */
export const MAX_CONTROL_PACKET_BYTES = 8192;
export const MAX_MESSAGES_PER_SECOND = 100;
export const MAX_GUEST_RESULTS_PER_MINUTE = 30;

/** The most that the server sends in one payload unless the hello says otherwise. It fits PubSubClient's packet. */
export const DEFAULT_MAX_PAYLOAD = 200;
export const MIN_MAX_PAYLOAD = 48;
export const MAX_LEDS = 30;
export const MAX_BUTTONS = 32;
export const MAX_SENSORS = 8;
export const MAX_SHOW_STEPS = 16;
export const MAX_GLYPHS = 8;

export const HEALTH_EVERY_MS = 10_000;
/** A box that has sent health and then says nothing for this long is offline. */
export const SILENCE_MS = 30_000;
/** How long a paused match waits for its box. */
export const RETURN_WITHIN_MS = 60_000;
/** The same for a browser that plays alone: nobody else is kept waiting, and tabs get hidden and closed. */
export const LONE_BROWSER_RETURN_WITHIN_MS = 600_000;

/** A box's clock counts milliseconds modulo this, as MicroPython's `ticks_ms` does. */
export const CLOCK_MODULUS = 2 ** 30;
export const DEFAULT_MAX_LAG_MS = 300;
export const MAX_SEATS = 200;
