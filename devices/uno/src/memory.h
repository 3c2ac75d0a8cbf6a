// What the board remembers with the power off.
#pragma once
#include <avr/eeprom.h>
#include <util/crc16.h>

#include "parts.h"

// A record in EEPROM. Its checksum tells it from a blank chip, and from what another sketch left there.
template <uint16_t ADDRESS, uint8_t SIZE>
struct Record {
  static constexpr uint16_t END = ADDRESS + SIZE + 2;

  uint8_t bytes[SIZE];
  uint16_t crc;

  bool load() {
    eeprom_read_block(this, reinterpret_cast<void*>(ADDRESS), sizeof *this);
    if (crc == checksum()) return true;
    memset(bytes, 0, SIZE);
    return false;
  }

  // Writes only the bytes that changed.
  void save() {
    crc = checksum();
    eeprom_update_block(this, reinterpret_cast<void*>(ADDRESS), sizeof *this);
  }

  uint16_t checksum() const {
    uint16_t sum = 0xFFFF;
    for (uint8_t value : bytes) sum = _crc_xmodem_update(sum, value);
    return sum;
  }
};

using StoredId = Record<0, 23>;
using StoredLevels = Record<StoredId::END, CELLS>;
