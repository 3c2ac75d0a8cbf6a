// The serial link to `arcade bridge`, whose end is devices/bridge/src/link.ts. See docs/serial-link.md.
#pragma once
#include <Arduino.h>
#include <util/crc16.h>

// Delivers messages whole, once and in order, for as long as it stays open.
class Link {
 public:
  static constexpr uint8_t MAX_CHUNK = 48;
  static constexpr uint8_t MAX_MESSAGE = 3 * MAX_CHUNK;

  enum Event : uint8_t { NOTHING, OPENED, CLOSED, MESSAGE };

  // Valid from a MESSAGE event until the next poll.
  uint8_t message[MAX_MESSAGE];
  uint8_t messageLength;

  void begin() { Serial.begin(BAUD); }

  Event poll(uint32_t now) {
    // Only what is waiting now, so that a flood cannot keep the rest of the sketch from running.
    for (uint8_t waiting = Serial.available(); waiting; waiting--) {
      const uint8_t length = collect(Serial.read());
      const Event event = length ? accept(length, now) : NOTHING;
      if (event != NOTHING) return event;
    }
    if (open && now - heardAt > SILENCE_MS) {
      close();
      return CLOSED;
    }
    if (!open && now - sentAt >= ANNOUNCE_MS) {
      sentAt = now;
      write(ANNOUNCE);
    }
    if (open && outgoingLength && now - sentAt >= RESEND_MS) transmit(now);
    return NOTHING;
  }

  // Opening it again brings the whole present output.
  void close() { open = false; }

  bool canSend() const { return open && !outgoingLength; }

  void send(uint8_t type, const void* body, size_t length) {
    outgoingLength = 1 + min(length, MAX_CHUNK - 1u);
    outgoing[0] = type;
    memcpy(outgoing + 1, body, outgoingLength - 1);
    transmit(millis());
  }

 private:
  static constexpr uint32_t BAUD = 115200;
  static constexpr uint16_t ANNOUNCE_MS = 250;
  static constexpr uint16_t RESEND_MS = 50;
  static constexpr uint16_t SILENCE_MS = 3000;
  // A stuffing byte, a control byte, a chunk and a checksum.
  static constexpr uint8_t MAX_FRAME = MAX_CHUNK + 4;
  // `gathered`, for the rest of a message that does not fit.
  static constexpr uint8_t TOO_LONG = MAX_MESSAGE + 1;

  enum Control : uint8_t { ANNOUNCE = 0x10, OPEN = 0x20, DATA = 0x30, ACK = 0x40, KIND = 0xF0, MORE = 2, TURN = 1 };

  uint8_t frame[MAX_FRAME], frameLength;
  uint8_t outgoing[MAX_CHUNK], outgoingLength;
  uint8_t gathered, sendTurn, receiveTurn;
  uint32_t heardAt, sentAt;
  bool open;

  static uint16_t checksum(const uint8_t* bytes, uint8_t length) {
    uint16_t crc = 0xFFFF;
    while (length--) crc = _crc_xmodem_update(crc, *bytes++);
    return crc;
  }

  // Gives the length of the frame that this byte completes, once it is unstuffed and found sound; otherwise 0.
  uint8_t collect(uint8_t value) {
    if (value) {
      if (frameLength < MAX_FRAME) frame[frameLength] = value;
      if (frameLength <= MAX_FRAME) frameLength++;
      return 0;
    }
    const uint8_t length = frameLength;
    frameLength = 0;
    if (length < 4 || length > MAX_FRAME) return 0;
    uint16_t at = 0;
    while (at < length) {
      const uint8_t distance = frame[at];
      frame[at] = 0;
      at += distance;
    }
    return at == length && checksum(frame + 1, length - 1) == 0 ? length : 0;
  }

  Event accept(uint8_t length, uint32_t now) {
    const uint8_t control = frame[1];
    heardAt = now;
    if (!open) {
      open = control == OPEN;
      outgoingLength = gathered = sendTurn = receiveTurn = 0;
      return open ? OPENED : NOTHING;
    }
    if (control == (ACK | sendTurn) && outgoingLength) {
      outgoingLength = 0;
      sendTurn ^= TURN;
    }
    if ((control & KIND) != DATA) return NOTHING;

    write(ACK | (control & TURN));
    const uint8_t chunkLength = length - 4;
    if ((control & TURN) != receiveTurn) return NOTHING;
    receiveTurn ^= TURN;
    if (gathered + chunkLength > MAX_MESSAGE) {
      gathered = TOO_LONG;
    } else {
      memcpy(message + gathered, frame + 2, chunkLength);
      gathered += chunkLength;
    }
    if (control & MORE) return NOTHING;
    messageLength = gathered == TOO_LONG ? 0 : gathered;
    gathered = 0;
    return messageLength ? MESSAGE : NOTHING;
  }

  void transmit(uint32_t now) {
    sentAt = now;
    write(DATA | sendTurn, outgoingLength);
  }

  // Writes a frame with that many bytes of `outgoing`. Each zero in it becomes the distance to the next (COBS).
  void write(uint8_t control, uint8_t chunkLength = 0) {
    uint8_t bytes[MAX_FRAME] = {0, control};
    memcpy(bytes + 2, outgoing, chunkLength);
    const uint8_t length = chunkLength + 4;
    const uint16_t crc = checksum(bytes + 1, chunkLength + 1);
    bytes[length - 2] = highByte(crc);
    bytes[length - 1] = lowByte(crc);
    for (uint8_t at = length, nextZero = length; at--;) {
      if (bytes[at]) continue;
      bytes[at] = nextZero - at;
      nextZero = at;
    }
    Serial.write('\0');
    Serial.write(bytes, length);
    Serial.write('\0');
  }
};
