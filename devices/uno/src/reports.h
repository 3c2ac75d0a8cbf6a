#pragma once
#include "buttons.h"
#include "grid.h"
#include "link.h"
#include "memory.h"
#include "panel.h"

extern char __heap_start;

// Decides what the board tells the bridge next: first what it is, then presses, the grid and its health.
class Reports {
 public:
  // Earlier presses are forgotten, so a button that is down already is reported as held, and is no press.
  void restart(uint16_t heldButtons) {
    *this = Reports();
    held = heldButtons;
  }

  void button(uint8_t index, bool down) {
    if (pressCount == MAX_PRESSES) {
      dropped++;
    } else {
      presses[pressCount++] = index << 1 | down;
    }
  }

  void sendNext(Link& link, const Grid& grid, uint32_t now) {
    if (described < DESCRIPTION_LENGTH) {
      describe(link, described++);
    } else if (pressCount) {
      link.send(PRESS, presses, 1);
      memmove(presses, presses + 1, --pressCount);
    } else if (PROFILE.grid && grid.known && grid.pieces != pieces) {
      pieces = grid.pieces;
      link.send(PIECES, &pieces, sizeof pieces);
    } else if (!healthAt || now - healthAt >= HEALTH_EVERY_MS) {
      healthAt = now;
      const uint16_t health[] = {uint16_t(SP - uint16_t(&__heap_start)), dropped};
      link.send(HEALTH, health, sizeof health);
    }
  }

 private:
  enum Type : uint8_t { BUTTON_NAME = 1, LED_NAME, BUILD_NAME, BOX_ID, READY, PRESS, PIECES, HEALTH };

  static constexpr uint8_t LINK_VERSION = 1;
  // Counts the changes to the sketch that an older bridge can live with.
  static constexpr uint8_t REVISION = 1;
  static constexpr uint8_t DESCRIPTION_LENGTH = Buttons::COUNT + Panel::LED_COUNT + 3;
  static constexpr uint8_t MAX_PRESSES = 32;
  static constexpr uint16_t HEALTH_EVERY_MS = 5000;

  uint8_t described = 0;
  uint8_t presses[MAX_PRESSES] = {}, pressCount = 0;
  uint16_t held = 0, dropped = 0;
  uint32_t pieces = ~0ul, healthAt = 0;

  void describe(Link& link, int8_t item) const {
    const auto sendText = [&link](Type type, const char* text) { link.send(type, text, strlen(text)); };
    if (item < Buttons::COUNT) return sendText(BUTTON_NAME, PROFILE.buttons[item].name);
    item -= Buttons::COUNT;
    if (item < Panel::LED_COUNT) return sendText(LED_NAME, PROFILE.leds[item].name);
    item -= Panel::LED_COUNT;
    if (item == 0) return sendText(BUILD_NAME, PROFILE.name);
    if (item == 1) {
      StoredId id;
      id.load();
      return link.send(BOX_ID, id.bytes, sizeof id.bytes);
    }
    const uint8_t ready[] = {
        LINK_VERSION, PROFILE.buzzer != NO_PIN, PROFILE.oled != NO_OLED, PROFILE.grid,
        REVISION,     lowByte(held),            highByte(held),
    };
    link.send(READY, ready, sizeof ready);
  }
};
