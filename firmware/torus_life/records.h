// Records in EEPROM, which survives a power cut. Each is a version, its bytes and a checksum,
// and those two tell our records from whatever another sketch left behind.
#pragma once
#include <EEPROM.h>

#include "checksum.h"

const byte RECORD_VERSION = 1;

// Where each thing is kept. docs/stored-formats.md describes them.
const int BASICS_ADDRESS = 0;
const int EXTRAS_ADDRESS = 8;
const int POWER_UPS_ADDRESS = 16;
const int KEPT_ADDRESS = 32;

uint16_t checksumOfRecord(int address, byte length) {
  uint16_t checksum = FIRST_CHECKSUM;
  for (int i = 0; i <= length; i++) checksum = addToChecksum(checksum, EEPROM.read(address + i));
  return checksum;
}

bool hasRecord(int address, byte length) {
  uint16_t checksum;
  EEPROM.get(address + 1 + length, checksum);
  return EEPROM.read(address) == RECORD_VERSION && checksum == checksumOfRecord(address, length);
}

void readRecord(int address, byte *bytes, byte length) {
  for (byte i = 0; i < length; i++) bytes[i] = EEPROM.read(address + 1 + i);
}

// EEPROM wears out, and takes 3.3 ms a byte, so update() writes only the bytes that differ.
void writeRecord(int address, const byte *bytes, byte length) {
  EEPROM.update(address, RECORD_VERSION);
  for (byte i = 0; i < length; i++) EEPROM.update(address + 1 + i, bytes[i]);
  EEPROM.put(address + 1 + length, checksumOfRecord(address, length));
}

void eraseRecord(int address) { EEPROM.update(address, 0xFF); }

unsigned long countPowerUp() {
  unsigned long count;
  EEPROM.get(POWER_UPS_ADDRESS, count);
  EEPROM.put(POWER_UPS_ADDRESS, count + 1);
  return count;
}
