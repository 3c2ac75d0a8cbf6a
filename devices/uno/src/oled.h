// A 128x64 SSD1306 on I2C. Spans go straight to the display, so there is no frame buffer.
#pragma once
#include <util/twi.h>

#include "../profile.h"

namespace oled {

constexpr uint8_t WIDTH = 128;
constexpr uint8_t PAGES = 8;
constexpr uint32_t BUS_HERTZ = 400000;
constexpr uint8_t COMMANDS = 0x00;
constexpr uint8_t PIXELS = 0x40;
constexpr uint8_t CLEAR_FIRST = 0x80;
constexpr uint16_t CHECK_EVERY_MS = 1000;
constexpr uint8_t CLOCKS_A_BYTE = 9;
constexpr uint8_t HALF_CLOCK_US = 5;
constexpr bool TURNED = PROFILE.oled == UPSIDE_DOWN;

// clang-format off
const uint8_t SETUP[] PROGMEM = {
    0xA8, 63,              // 64 rows
    0x2E, 0xD3, 0, 0x40,   // no scroll, no offset
    0xDA, 0x12,            // rows wired alternately
    0x20, 0x02,            // page addressing
    TURNED ? 0xA0 : 0xA1,  // column order
    TURNED ? 0xC0 : 0xC8,  // row order
    0x8D, 0x14,            // charge pump on
    0xA4, 0xA6, 0xAF,      // show the memory, not inverted, display on
};

const uint8_t NO_BRIDGE[] PROGMEM = {
    0x7F, 0x04, 0x08, 0x10, 0x7F, 0,  0x3E, 0x41, 0x41, 0x41, 0x3E, 0,  0, 0, 0, 0,                       // NO
    0x7F, 0x49, 0x49, 0x49, 0x36, 0,  0x7F, 0x09, 0x19, 0x29, 0x46, 0,  0x41, 0x7F, 0x41, 0,              // BRI
    0x7F, 0x41, 0x41, 0x22, 0x1C, 0,  0x3E, 0x41, 0x49, 0x49, 0x7A, 0,  0x7F, 0x49, 0x49, 0x49, 0x41,     // DGE
};
// clang-format on

// Whether the display has failed to answer since it was set up.
static bool missed;
static uint32_t checkedAt;

// The wait is bounded, so that a missing or stuck display costs the picture and nothing else.
inline void busStep(uint8_t control) {
  TWCR = _BV(TWINT) | _BV(TWEN) | control;
  for (uint8_t patience = 255; patience && !(TWCR & _BV(TWINT)); patience--) continue;
}

inline void put(uint8_t value) {
  TWDR = value;
  busStep(0);
}

inline void start(uint8_t content) {
  busStep(_BV(TWSTA));
  put(OLED_ADDRESS << 1);
  if (TW_STATUS != TW_MT_SLA_ACK) missed = true;
  put(content);
}

inline void stop() {
  TWCR = _BV(TWINT) | _BV(TWEN) | _BV(TWSTO);
  for (uint8_t patience = 255; patience && (TWCR & _BV(TWSTO)); patience--) continue;
}

inline void startPixels(uint8_t page, uint8_t column) {
  start(COMMANDS);
  put(0xB0 | page);
  put(column & 0x0F);
  put(0x10 | column >> 4);
  stop();
  start(PIXELS);
}

inline void clear() {
  for (uint8_t page = 0; page < PAGES; page++) {
    startPixels(page, 0);
    for (uint8_t column = 0; column < WIDTH; column++) put(0);
    stop();
  }
}

// Opening the port resets the board but not the display, which may be holding SDA low to acknowledge a byte.
// It lets go only when it is clocked on.
inline void resetBus() {
  TWCR = 0;
  pinMode(SDA, INPUT_PULLUP);
  pinMode(SCL, INPUT_PULLUP);
  for (uint8_t clocks = 0; clocks < CLOCKS_A_BYTE; clocks++) {
    delayMicroseconds(HALF_CLOCK_US);
    if (digitalRead(SDA) == HIGH) break;
    digitalWrite(SCL, LOW);
    pinMode(SCL, OUTPUT);
    delayMicroseconds(HALF_CLOCK_US);
    pinMode(SCL, INPUT_PULLUP);
  }
  TWBR = (F_CPU / BUS_HERTZ - 16) / 2;
  missed = false;
}

// True when a display that was missed answers again. It has then lost some pixels, or its whole setup.
inline bool isBack(uint32_t now) {
  if (now - checkedAt < CHECK_EVERY_MS) return false;
  checkedAt = now;
  const bool wasMissed = missed;
  if (wasMissed) resetBus();
  start(COMMANDS);
  stop();
  return wasMissed && !missed;
}

inline void begin() {
  resetBus();
  clear();
  start(COMMANDS);
  for (const uint8_t& command : SETUP) put(pgm_read_byte(&command));
  stop();
}

inline void sayNoBridge() {
  startPixels(PAGES / 2 - 1, (WIDTH - sizeof NO_BRIDGE) / 2);
  for (const uint8_t& column : NO_BRIDGE) put(pgm_read_byte(&column));
  stop();
}

// Takes an `oled` payload of the MQTT protocol. The link loses nothing, so its counter needs no checking.
inline void draw(const uint8_t* payload, uint8_t length) {
  if (length && payload[0] & CLEAR_FIRST) clear();
  for (uint8_t at = 1; at + 3 < length;) {
    const uint8_t page = payload[at], column = payload[at + 1];
    uint8_t count = payload[at + 2];
    // The display would take a place outside itself for some other command.
    if (page >= PAGES || column >= WIDTH || column + count > WIDTH) return;
    startPixels(page, column);
    for (at += 3; count && at < length; count--) put(payload[at++]);
    stop();
  }
}

}  // namespace oled
