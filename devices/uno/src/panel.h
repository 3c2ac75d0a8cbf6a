#pragma once
#include "../profile.h"
#include "show.h"

// The LEDs and the buzzer: two shows, with a button's echo laid over them.
class Panel {
 public:
  static constexpr uint8_t LED_COUNT = countOf(PROFILE.leds);

  void begin() {
    for (uint8_t i = 0; i != LED_COUNT; i++) pinMode(PROFILE.leds[i].pin, OUTPUT);
    if (PROFILE.grid) {
      const uint8_t pins[] = {SHIFT_LATCH_PIN, SHIFT_DATA_PIN, SHIFT_CLOCK_PIN, LAST_CELL_LED_PIN};
      for (uint8_t pin : pins) pinMode(pin, OUTPUT);
    }
    light(0);
  }

  // Dark and silent, or with the named LEDs winking to say that no bridge is there.
  void reset(bool winking, uint32_t now) {
    lights.stop();
    sound.stop();
    if (winking) lights.loop({~0ul << FIRST_NAMED_BIT, WINK_MS, WINK_PAUSE_MS}, now);
    memset(echoes, 0, sizeof echoes);
    echo = {};
  }

  void playLights(const Show::Plan& plan, uint32_t now) { play(lights, plan, now); }
  void playSound(const Show::Plan& plan, uint32_t now) { play(sound, plan, now); }
  void setEchoes(const uint8_t* table, uint8_t length) { memcpy(echoes, table, min(length, sizeof echoes)); }

  void button(uint8_t index, bool down, uint32_t now) {
    if (down && echoes[index].enabled) {
      echo = echoes[index];
      echoButton = index;
      echoAt = now;
    } else if (!down && index == echoButton && echo.ms == WHILE_HELD) {
      echo = {};
    }
  }

  void update(uint32_t now) {
    if (echo.ms != WHILE_HELD && now - echoAt >= echo.ms) echo = {};
    const uint32_t mask = lights.valueAt(now) | echo.mask;
    if (mask != lit) light(mask);
    const uint16_t pitch = sound.valueAt(now);
    sing(echo.hertz ? echo.hertz : pitch);
  }

 private:
  static constexpr uint8_t FIRST_NAMED_BIT = PROFILE.grid ? CELLS : 0;
  static constexpr uint16_t WHILE_HELD = 0;
  static constexpr uint16_t WINK_MS = 150;
  static constexpr uint16_t WINK_PAUSE_MS = 1850;
  // tone() cannot go lower.
  static constexpr uint16_t MIN_HERTZ = 31;
  // Nobody hears more, and its interrupts would leave no time for the link.
  static constexpr uint16_t MAX_HERTZ = 20000;

  // The layout of an ECHO message, which has one of these a button.
  struct Echo {
    bool enabled;
    uint32_t mask;
    uint16_t hertz, ms;
  };

  Show lights, sound;
  Echo echoes[MAX_PARTS], echo;
  uint8_t echoButton;
  uint32_t echoAt, lit;
  uint16_t sounding;

  void play(Show& show, const Show::Plan& plan, uint32_t now) {
    if (plan.count) echo = {};
    show.start(plan, now);
  }

  void light(uint32_t mask) {
    lit = mask;
    for (uint8_t i = 0; i != LED_COUNT; i++) digitalWrite(PROFILE.leds[i].pin, bitRead(mask, FIRST_NAMED_BIT + i));
    if (!PROFILE.grid) return;
    digitalWrite(SHIFT_LATCH_PIN, LOW);
    for (int8_t shift = 16; shift >= 0; shift -= 8) shiftOut(SHIFT_DATA_PIN, SHIFT_CLOCK_PIN, MSBFIRST, mask >> shift);
    digitalWrite(SHIFT_LATCH_PIN, HIGH);
    digitalWrite(LAST_CELL_LED_PIN, bitRead(mask, CELLS - 1));
  }

  void sing(uint16_t hertz) {
    if (PROFILE.buzzer == NO_PIN || hertz == sounding) return;
    sounding = hertz;
    if (hertz >= MIN_HERTZ && hertz <= MAX_HERTZ) {
      tone(PROFILE.buzzer, hertz);
    } else {
      noTone(PROFILE.buzzer);
    }
  }
};
