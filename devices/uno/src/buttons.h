#pragma once
#include "../profile.h"

// Takes a button's first edge, so that feedback is instant, and then ignores it while its contacts bounce.
class Buttons {
 public:
  static constexpr uint8_t COUNT = countOf(PROFILE.buttons);

  void begin() {
    for (uint8_t i = 0; i != COUNT; i++) pinMode(PROFILE.buttons[i].pin, PRESSED_LEVEL == LOW ? INPUT_PULLUP : INPUT);
  }

  void poll(uint32_t now, void (*onChange)(uint8_t index, bool down)) {
    for (uint8_t i = 0; i != COUNT; i++) {
      if (now - changedAt[i] < BOUNCE_MS || isPressed(i) == down[i]) continue;
      delayMicroseconds(SPIKE_US);
      if (isPressed(i) == down[i]) continue;
      changedAt[i] = now;
      down[i] = !down[i];
      onChange(i, down[i]);
    }
  }

 private:
  static constexpr uint8_t BOUNCE_MS = 25;
  // Interference on a long wire is over within this time.
  static constexpr uint8_t SPIKE_US = 100;

  uint32_t changedAt[MAX_PARTS];
  bool down[MAX_PARTS];

  static bool isPressed(uint8_t index) { return digitalRead(PROFILE.buttons[index].pin) == PRESSED_LEVEL; }
};
