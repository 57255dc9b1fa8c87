// A number that changes when any of the bytes does: CRC-16/CCITT-FALSE.
#pragma once
#include <Arduino.h>
#include <util/crc16.h>

const uint16_t FIRST_CHECKSUM = 0xFFFF;

uint16_t addToChecksum(uint16_t checksum, byte value) { return _crc_xmodem_update(checksum, value); }
