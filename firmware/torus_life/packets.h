// Packets on the serial line. Each is a line of text that you can read in the Serial
// Monitor: a dollar sign, a letter for its type, then its bytes and a checksum in hex.
#pragma once
#include "checksum.h"
#include "timer.h"

const byte CHECKSUM_BYTES = 2;
const byte MAX_PAYLOAD_BYTES = 134;

void sendHexDigit(byte digit) { Serial.write(digit < 10 ? '0' + digit : 'A' + digit - 10); }

// Sends a packet as it is made.
struct PacketWriter {
  uint16_t checksum;

  explicit PacketWriter(char type) : checksum(addToChecksum(FIRST_CHECKSUM, type)) {
    Serial.write('$');
    Serial.write(type);
  }
  void add(byte value) {
    checksum = addToChecksum(checksum, value);
    sendHexDigit(value / 16);
    sendHexDigit(value % 16);
  }
  void add(const byte *bytes, byte count) {
    for (byte i = 0; i < count; i++) add(bytes[i]);
  }
  void addWord(uint16_t value) {
    add(highByte(value));
    add(lowByte(value));
  }
  void end() {
    addWord(checksum);
    Serial.write('\n');
  }
};

// Returns -1 for anything but 0 to 9 and A to F.
int hexValue(char character) {
  if (character >= '0' && character <= '9') return character - '0';
  if (character >= 'A' && character <= 'F') return character - 'A' + 10;
  return -1;
}

// Builds a packet from characters as they arrive. A dollar sign always
// starts afresh, so noise never costs more than the packet that it hit.
struct PacketReader {
  enum Expecting { DOLLAR, TYPE, HIGH_DIGIT, LOW_DIGIT };
  Expecting expecting = DOLLAR;
  char type = 0;
  byte payload[MAX_PAYLOAD_BYTES + CHECKSUM_BYTES] = {};
  byte length = 0;
  uint16_t checksum = 0;
  Timer sinceStart;

  bool isInPacket() const { return expecting != DOLLAR; }

  // True when a packet has just become whole, and its checksum is right.
  bool take(char character) {
    int digit = hexValue(character);
    if (character == '$') {
      sinceStart.restart();
      expecting = TYPE;
    } else if (expecting == TYPE) {
      type = character;
      length = 0;
      checksum = addToChecksum(FIRST_CHECKSUM, type);
      expecting = HIGH_DIGIT;
    } else if (expecting == HIGH_DIGIT && digit >= 0 && length < sizeof payload) {
      payload[length] = digit * 16;
      expecting = LOW_DIGIT;
    } else if (expecting == LOW_DIGIT && digit >= 0) {
      payload[length] += digit;
      checksum = addToChecksum(checksum, payload[length++]);
      expecting = HIGH_DIGIT;
    } else {
      bool ended = expecting == HIGH_DIGIT && (character == '\n' || character == '\r');
      expecting = DOLLAR;
      return ended && removeChecksum();
    }
    return false;
  }

  // The checksum of some bytes followed by their own checksum is always zero.
  bool removeChecksum() {
    if (length < CHECKSUM_BYTES || checksum != 0) return false;
    length -= CHECKSUM_BYTES;
    return true;
  }
};
