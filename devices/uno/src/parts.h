// The words that a profile is written in.
#pragma once
#include <Arduino.h>

constexpr uint8_t NO_PIN = 255;
constexpr uint8_t MAX_PARTS = 12;
constexpr uint8_t GRID_SIDE = 5;
constexpr uint8_t CELLS = GRID_SIDE * GRID_SIDE;

enum Mounting : uint8_t { NO_OLED, UPRIGHT, UPSIDE_DOWN };

struct Part {
  const char* name;
  uint8_t pin;
};

struct Profile {
  const char* name;
  Part buttons[MAX_PARTS];
  Part leds[MAX_PARTS];
  uint8_t buzzer;
  Mounting oled;
  bool grid;
};

constexpr uint8_t countOf(const Part* parts, uint8_t from = 0) {
  return from < MAX_PARTS && parts[from].name ? countOf(parts, from + 1) : from;
}
