#pragma once
#include "../profile.h"

// Takes a button's first edge, so that feedback is instant, and then ignores it while its contacts bounce.
class Buttons {
 public:
  static constexpr uint8_t COUNT = countOf(PROFILE.buttons);

  void begin() {
    for (uint8_t i = 0; i != COUNT; i++) pinMode(PROFILE.buttons[i].pin, PRESSED_LEVEL == LOW ? INPUT_PULLUP : INPUT);
  }

  // Bit n is set while button n is down.
  uint16_t held() const { return down; }

  void poll(uint32_t now, void (*onChange)(uint8_t index, bool down)) {
    for (uint8_t i = 0; i != COUNT; i++) {
      if (now - changedAt[i] < BOUNCE_MS || isPressed(i) == bitRead(down, i)) continue;
      delayMicroseconds(SPIKE_US);
      if (isPressed(i) == bitRead(down, i)) continue;
      changedAt[i] = now;
      down ^= bit(i);
      onChange(i, bitRead(down, i));
    }
  }

 private:
  static constexpr uint8_t BOUNCE_MS = 25;
  // Interference on a long wire is over within this time.
  static constexpr uint8_t SPIKE_US = 100;

  uint32_t changedAt[MAX_PARTS];
  uint16_t down;

  static bool isPressed(uint8_t index) { return digitalRead(PROFILE.buttons[index].pin) == PRESSED_LEVEL; }
};
