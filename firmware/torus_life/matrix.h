// A driver for a chain of MAX7219s, the chips that each light an 8x8 module.
#pragma once
#include "chain.h"
#include "timer.h"

// digitalWrite() would take 30 ms over a picture, so we set the bits of port B, which holds D8 to D13.
const byte DIN_BIT = 4;  // D12
const byte CLK_BIT = 3;  // D11
const byte CS_BIT = 2;   // D10

// The chip's registers, named as in its datasheet. DIGIT_0 is the first of eight rows.
const byte DIGIT_0 = 0x1;
const byte DECODE_MODE = 0x9;
const byte INTENSITY = 0xA;
const byte SCAN_LIMIT = 0xB;
const byte SHUTDOWN = 0xC;
const byte DISPLAY_TEST = 0xF;

const unsigned long REFRESH_MS = 1000;

World shownPicture;
byte shownBrightness;
Timer refreshTimer;

void shiftByte(byte value) {
  for (byte i = 0; i < 8; i++, value <<= 1) {
    bitWrite(PORTB, DIN_BIT, value & 0x80);
    bitSet(PORTB, CLK_BIT);
    bitClear(PORTB, CLK_BIT);
  }
}

// Each chip passes on what it was sent before, so the furthest chip's 16 bits go first.
// There may be more modules than we were told of, so we speak to as many as there could be.
void writeRegister(byte address, const byte values[MAX_MODULES]) {
  bitClear(PORTB, CS_BIT);
  for (int chip = MAX_MODULES - 1; chip >= 0; chip--) {
    shiftByte(address);
    shiftByte(values[chip]);
  }
  bitSet(PORTB, CS_BIT);  // every chip takes its 16 bits now
}

// The chips beyond the display get 0, which keeps them dark and asleep.
void writeToAll(byte address, byte value) {
  byte values[MAX_MODULES] = {};
  memset(values, value, moduleCount());
  writeRegister(address, values);
}

void writeRows() {
  byte digits[SIDE][MAX_MODULES] = {};
  for (byte chip = 0; chip < moduleCount(); chip++) {
    Tile tile = tileFor(chip, shownPicture);
    for (byte y = 0; y < SIDE; y++) digits[y][chip] = tile.rows[y];
  }
  for (byte y = 0; y < SIDE; y++) writeRegister(DIGIT_0 + y, digits[y]);
}

// A chip may power up with junk in any register, and a loose wire can put it back.
void writeEveryRegister() {
  writeToAll(DISPLAY_TEST, 0);  // first, because test mode lights every LED at full brightness
  writeToAll(INTENSITY, shownBrightness);
  writeToAll(DECODE_MODE, 0);  // plain bits, not seven-segment digits
  writeToAll(SCAN_LIMIT, SIDE - 1);
  writeRows();
  writeToAll(SHUTDOWN, 1);  // 1 means awake
}

void showOnMatrix(const World &picture, byte brightness) {
  bool isNewPicture = !picture.equals(shownPicture);
  bool isNewBrightness = brightness != shownBrightness;
  shownPicture = picture;
  shownBrightness = brightness;
  if (refreshTimer.every(REFRESH_MS)) return writeEveryRegister();
  if (isNewBrightness) writeToAll(INTENSITY, brightness);
  if (isNewPicture) writeRows();
}

// Also for a display that has just been set up in another way: it begins dark and dim.
void beginMatrix() {
  bitSet(PORTB, CS_BIT);
  DDRB |= bit(DIN_BIT) | bit(CLK_BIT) | bit(CS_BIT);  // outputs
  shownPicture.clear();
  shownBrightness = 0;
  writeEveryRegister();
}
