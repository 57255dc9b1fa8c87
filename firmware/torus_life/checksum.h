// A number that changes when any of the bytes does: CRC-16/CCITT-FALSE.
#pragma once
#include <Arduino.h>
#include <util/crc16.h>

uint16_t checksumOf(const byte *bytes, byte length) {
  uint16_t checksum = 0xFFFF;
  for (byte i = 0; i < length; i++) checksum = _crc_xmodem_update(checksum, bytes[i]);
  return checksum;
}
