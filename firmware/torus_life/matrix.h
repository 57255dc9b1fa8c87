// A driver for the MAX7219, the chip that lights the 8x8 matrix.
#pragma once
#include "settings.h"
#include "timer.h"
#include "world.h"

const byte DIN_PIN = 12;
const byte CLK_PIN = 11;
const byte CS_PIN = 10;

// The chip's registers, named as in its datasheet. DIGIT_0 is the first of eight rows.
const byte DIGIT_0 = 0x1;
const byte DECODE_MODE = 0x9;
const byte INTENSITY = 0xA;
const byte SCAN_LIMIT = 0xB;
const byte SHUTDOWN = 0xC;
const byte DISPLAY_TEST = 0xF;

const unsigned long REFRESH_MS = 1000;

World shownPicture;
Timer refreshTimer;

void writeRegister(byte address, byte value) {
  digitalWrite(CS_PIN, LOW);
  shiftOut(DIN_PIN, CLK_PIN, MSBFIRST, address);
  shiftOut(DIN_PIN, CLK_PIN, MSBFIRST, value);
  digitalWrite(CS_PIN, HIGH);  // the chip takes the 16 bits now
}

// Makers wire the LEDs to the chip in all eight possible ways, so mirror and turn to suit.
World orient(const World &picture) {
  World oriented = {};
  for (byte row = 0; row < SIDE; row++) {
    for (byte column = 0; column < SIDE; column++) {
      if (!picture.isAlive(column, row)) continue;
      byte x = settings.orientation & MIRRORED ? SIDE - 1 - column : column;
      byte y = row;
      for (byte turn = 0; turn < settings.orientation % 4; turn++) {
        byte oldX = x;
        x = SIDE - 1 - y;
        y = oldX;
      }
      oriented.toggle(x, y);
    }
  }
  return oriented;
}

void writeRows() {
  World oriented = orient(shownPicture);
  for (byte y = 0; y < SIDE; y++) writeRegister(DIGIT_0 + y, oriented.rows[y]);
}

// The chip may power up with junk in any register, and a loose wire can put it back.
void writeEveryRegister() {
  writeRegister(DISPLAY_TEST, 0);
  writeRegister(DECODE_MODE, 0);  // plain bits, not seven-segment digits
  writeRegister(SCAN_LIMIT, SIDE - 1);
  writeRegister(INTENSITY, settings.brightness);
  writeRows();
  writeRegister(SHUTDOWN, 1);  // 1 means awake
}

void showOnMatrix(const World &picture) {
  bool changed = !picture.equals(shownPicture);
  shownPicture = picture;
  if (refreshTimer.every(REFRESH_MS)) writeEveryRegister();
  else if (changed) writeRows();
}

void beginMatrix() {
  digitalWrite(CS_PIN, HIGH);
  pinMode(CS_PIN, OUTPUT);
  pinMode(CLK_PIN, OUTPUT);
  pinMode(DIN_PIN, OUTPUT);
  writeEveryRegister();
}
