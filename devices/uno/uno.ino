// Arcade Fleet firmware for the Arduino UNO. It knows no game: it reports buttons and sensors to `arcade bridge`,
// and shows what it is told. Choose your build in profile.h.
#include <Arduino.h>
#include <avr/sleep.h>
#include <avr/wdt.h>

#include "profile.h"
#include "src/buttons.h"
#include "src/grid.h"
#include "src/link.h"
#include "src/memory.h"
#include "src/oled.h"
#include "src/panel.h"
#include "src/reports.h"

enum Order : uint8_t { LIGHTS = 1, SOUND, ECHO, DRAW, REMEMBER_ID, CALIBRATE };

Link link;
Buttons buttons;
Panel panel;
Grid grid;
Reports reports;

void startOver(bool bridged, uint32_t now) {
  digitalWrite(LED_BUILTIN, bridged);
  panel.reset(!bridged, now);
  reports.restart(buttons.held());
  if (PROFILE.oled == NO_OLED) return;
  oled::begin();
  if (!bridged) oled::sayNoBridge();
}

void rememberId(const uint8_t* text, uint8_t length) {
  StoredId id = {};
  memcpy(id.bytes, text, min(length, sizeof id.bytes));
  id.save();
}

void obey(uint8_t order, const uint8_t* body, uint8_t length, uint32_t now) {
  static_assert(1 + sizeof(Show::Plan) <= Link::MAX_MESSAGE, "A whole show must fit in a message.");
  const Show::Plan* plan = reinterpret_cast<const Show::Plan*>(body);
  if (order == LIGHTS && plan->isWithin(length)) panel.playLights(*plan, now);
  if (order == SOUND && plan->isWithin(length)) panel.playSound(*plan, now);
  if (order == ECHO) panel.setEchoes(body, length);
  if (order == DRAW && PROFILE.oled != NO_OLED) oled::draw(body, length);
  if (order == REMEMBER_ID) rememberId(body, length);
  if (order == CALIBRATE && PROFILE.grid) grid.calibrate();
}

void onButton(uint8_t index, bool down) {
  panel.button(index, down, millis());
  reports.button(index, down);
}

void setup() {
  wdt_enable(WDTO_2S);
  pinMode(LED_BUILTIN, OUTPUT);
  link.begin();
  buttons.begin();
  panel.begin();
  if (PROFILE.grid) grid.begin();
  // A display that was powered up with the board takes this long to listen.
  if (PROFILE.oled != NO_OLED) delay(100);
  startOver(false, millis());
}

void loop() {
  wdt_reset();
  const uint32_t now = millis();
  const Link::Event event = link.poll(now);
  if (event == Link::OPENED || event == Link::CLOSED) startOver(event == Link::OPENED, now);
  if (event == Link::MESSAGE) obey(link.message[0], link.message + 1, link.messageLength - 1, now);
  if (PROFILE.oled != NO_OLED && oled::isBack(now)) {
    link.close();
    startOver(false, now);
  }

  buttons.poll(now, onButton);
  if (PROFILE.grid) grid.poll(now);
  panel.update(millis());
  if (link.canSend()) reports.sendNext(link, grid, now);

  // The next serial byte wakes the processor, or else the clock does within a millisecond.
  sleep_mode();
}
