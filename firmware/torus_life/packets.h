// Packets on the serial line. Each is a line of text that you can read in the Serial
// Monitor: a dollar sign, a letter for its type, then its bytes and a checksum in hex.
#pragma once
#include "checksum.h"

const byte CHECKSUM_BYTES = 2;
const byte MAX_PACKET_BYTES = 27;

// bytes[0] is the type's letter.
struct Packet {
  byte bytes[MAX_PACKET_BYTES];
  byte length = 0;

  explicit Packet(char type) { add(type); }
  void add(byte value) { bytes[length++] = value; }
  void addWord(uint16_t value) {
    add(highByte(value));
    add(lowByte(value));
  }
};

void sendHexDigit(byte digit) { Serial.write(digit < 10 ? '0' + digit : 'A' + digit - 10); }

void send(Packet &packet) {
  packet.addWord(checksumOf(packet.bytes, packet.length));
  Serial.write('$');
  Serial.write(packet.bytes[0]);
  for (byte i = 1; i < packet.length; i++) {
    sendHexDigit(packet.bytes[i] / 16);
    sendHexDigit(packet.bytes[i] % 16);
  }
  Serial.write('\n');
}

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
  Packet packet = Packet(0);

  // True when `packet` has just become whole, and its checksum is right.
  bool take(char character) {
    int digit = hexValue(character);
    if (character == '$') {
      expecting = TYPE;
    } else if (expecting == TYPE) {
      packet = Packet(character);
      expecting = HIGH_DIGIT;
    } else if (expecting == HIGH_DIGIT && digit >= 0 && packet.length < MAX_PACKET_BYTES) {
      packet.add(digit * 16);
      expecting = LOW_DIGIT;
    } else if (expecting == LOW_DIGIT && digit >= 0) {
      packet.bytes[packet.length - 1] += digit;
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
    if (packet.length <= CHECKSUM_BYTES || checksumOf(packet.bytes, packet.length) != 0) return false;
    packet.length -= CHECKSUM_BYTES;
    return true;
  }
};
