#pragma once
#include "../profile.h"
#include "memory.h"

// Finds the pieces on 25 reflective sensors. A piece lowers a sensor's voltage, but so does daylight, and no two
// sensors are alike. So each reading is taken as a share of that sensor's own empty level, and compared with the
// share that the empty cells show at this moment.
class Grid {
 public:
  // Bit n is a piece on cell n. It follows the sensors once they have held still.
  uint32_t pieces;
  bool known;

  void begin() {
    for (uint8_t pin : ROW_PINS) pinMode(pin, OUTPUT);
    digitalWrite(ROW_PINS[0], HIGH);
    StoredLevels stored;
    calibrated = stored.load();
    for (uint8_t cell = 0; cell < CELLS; cell++) levels[cell] = stored.bytes[cell] * STORED_UNIT + STORED_UNIT / 2;
  }

  // Takes the board as it is now to be empty.
  void calibrate() { calibrated = false; }

  void poll(uint32_t now) {
    if (now - rowAt < SETTLE_MS) return;
    for (uint8_t column = 0; column < GRID_SIDE; column++) {
      readings[row * GRID_SIDE + column] = analogRead(COLUMN_PINS[column]);
    }
    digitalWrite(ROW_PINS[row], LOW);
    row = (row + 1) % GRID_SIDE;
    digitalWrite(ROW_PINS[row], HIGH);
    rowAt = millis();
    if (row == 0) judge(now);
  }

 private:
  static constexpr uint8_t SETTLE_MS = 5;
  static constexpr uint16_t HOLD_MS = 200;
  static constexpr uint16_t LEARN_EVERY_MS = 1000;
  // EEPROM wears out after 100,000 writes.
  static constexpr uint32_t SAVE_EVERY_MS = 600000;
  static constexpr uint8_t STORED_UNIT = 4;
  static constexpr uint16_t MIN_LEVEL = 16;
  static constexpr uint16_t MAX_LEVEL = 1023;
  // A player has 12 pieces, so the seventh highest share is an empty cell's even with a hand over six more.
  static constexpr uint8_t EMPTY_RANK = 7;
  // In percent of what an empty cell would read.
  static constexpr uint8_t COVERED_BELOW = 70;
  static constexpr uint8_t EMPTY_ABOVE = 80;
  static constexpr uint8_t NOISE = 4;

  uint16_t readings[CELLS], levels[CELLS];
  uint32_t seen, rowAt, seenAt, learnedAt, savedAt;
  uint8_t row;
  bool calibrated;

  void judge(uint32_t now) {
    if (!calibrated) {
      for (uint8_t cell = 0; cell < CELLS; cell++) setLevel(cell, readings[cell]);
      calibrated = true;
      save(now);
    }
    uint16_t shares[CELLS];
    for (uint8_t cell = 0; cell < CELLS; cell++) shares[cell] = uint32_t(readings[cell]) * 100 / levels[cell];
    const uint32_t emptyShare = rankedShare(shares);
    const bool learning = now - seenAt >= LEARN_EVERY_MS && now - learnedAt >= LEARN_EVERY_MS;
    if (learning) learnedAt = now;

    uint32_t covered = 0;
    for (uint8_t cell = CELLS; cell--;) {
      const uint32_t share = uint32_t(shares[cell]) * 100;
      const bool isCovered = share < emptyShare * (bitRead(seen, cell) ? EMPTY_ABOVE : COVERED_BELOW);
      covered = covered << 1 | isCovered;
      if (learning && !isCovered) learn(cell, share / emptyShare);
    }

    if (covered != seen) {
      seen = covered;
      seenAt = now;
    } else if (now - seenAt >= HOLD_MS) {
      pieces = seen;
      known = true;
    }
    if (now - savedAt >= SAVE_EVERY_MS) save(now);
  }

  static uint16_t rankedShare(const uint16_t* shares) {
    uint16_t highest[EMPTY_RANK] = {};
    for (uint8_t cell = 0; cell < CELLS; cell++) {
      uint16_t share = shares[cell];
      for (uint16_t& rival : highest) {
        if (share <= rival) continue;
        const uint16_t beaten = rival;
        rival = share;
        share = beaten;
      }
    }
    return max(highest[EMPTY_RANK - 1], 1u);
  }

  // Follows one empty sensor's slow drift from the others, as when the sun creeps over a corner of the board.
  void learn(uint8_t cell, int32_t percent) {
    if (abs(percent - 100) > NOISE) setLevel(cell, levels[cell] + levels[cell] * (percent - 100) / 100 / 8);
  }

  void setLevel(uint8_t cell, int32_t level) { levels[cell] = constrain(level, MIN_LEVEL, MAX_LEVEL); }

  void save(uint32_t now) {
    StoredLevels stored;
    for (uint8_t cell = 0; cell < CELLS; cell++) stored.bytes[cell] = levels[cell] / STORED_UNIT;
    stored.save();
    savedAt = now;
  }
};
