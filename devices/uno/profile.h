// Which box this is, and how it is wired. This is the only file to edit.
#pragma once
#include "src/parts.h"

#define SENSO 1
#define PONG 2
#define SNAKE 3
#define SEEGA 4

#ifndef BUILD
#define BUILD SENSO  // In the Arduino IDE, name your build here: SENSO, PONG, SNAKE or SEEGA.
#endif

#if BUILD == SENSO
constexpr Profile PROFILE = {
    .name = "senso",
    .buttons = {{"red", 3}, {"yellow", 4}, {"green", 5}, {"blue", 6}},
    .leds = {{"red", 8}, {"yellow", 9}, {"green", 10}, {"blue", 11}},
    .buzzer = 12,
    .oled = NO_OLED,
    .grid = false,
};
#elif BUILD == PONG
constexpr Profile PROFILE = {
    .name = "pong",
    .buttons = {{"up", 6}, {"down", 5}},
    .leds = {},
    .buzzer = 12,
    .oled = UPRIGHT,
    .grid = false,
};
#elif BUILD == SNAKE
constexpr Profile PROFILE = {
    .name = "snake",
    .buttons = {{"up", 6}, {"down", 5}, {"left", 4}, {"right", 3}, {"restart", 7}, {"pause", 8}},
    .leds = {},
    .buzzer = NO_PIN,
    .oled = UPSIDE_DOWN,
    .grid = false,
};
#elif BUILD == SEEGA
constexpr Profile PROFILE = {
    .name = "seega",
    .buttons = {},
    .leds = {{"green", 8}, {"red", 9}},
    .buzzer = NO_PIN,
    .oled = NO_OLED,
    .grid = true,
};
#else
#error "BUILD must be SENSO, PONG, SNAKE or SEEGA."
#endif

// LOW: a button joins its pin to GND. HIGH: it joins its pin to 5 V, and has a pull-down resistor.
constexpr uint8_t PRESSED_LEVEL = LOW;

constexpr uint8_t OLED_ADDRESS = 0x3C;

// The grid. Cells 0 to 23 have their LEDs on the shift registers, in order from the first chip's QA.
constexpr uint8_t ROW_PINS[] = {2, 3, 4, 5, 6};
constexpr uint8_t COLUMN_PINS[] = {A0, A1, A2, A3, A4};
constexpr uint8_t SHIFT_LATCH_PIN = 10;
constexpr uint8_t SHIFT_DATA_PIN = 11;
constexpr uint8_t SHIFT_CLOCK_PIN = 12;
constexpr uint8_t LAST_CELL_LED_PIN = 7;
