// What the owner has chosen. The bytes are in the same order here, in a packet and in EEPROM.
#pragma once
#include "records.h"

enum StickMode : byte { POSITION, NUDGE };
const byte INVERT_X = 1;
const byte INVERT_Y = 2;
const byte MIRRORED = 4;

// The way that the chain takes. With none of these it runs as you read, from the top left.
const byte FROM_RIGHT = 1;
const byte FROM_BOTTOM = 2;
const byte IN_COLUMNS = 4;
const byte SNAKES = 8;        // every second row or column runs back
const byte TURNS_OVER = 16;   // every second row or column is upside down

const byte MAX_MODULES = 16;
const byte BRIGHTEST = 15;
const byte FASTEST = 5;

bool isDisplay(byte across, byte down) { return across > 0 && down > 0 && word(across) * down <= MAX_MODULES; }

struct Settings {
  // The basics.
  byte orientation;  // of each module: 0 to 3 quarter turns clockwise, plus MIRRORED
  byte brightness;   // 0 to BRIGHTEST
  byte stickMode;    // POSITION or NUDGE
  byte inversion;    // INVERT_X, INVERT_Y, both or neither
  // The extras: the chain, and then the rest.
  byte across, down;  // in modules
  byte wiring;
  byte speed;         // 0 to FASTEST
  byte hasOwnSupply;  // 1 if the modules are not fed by USB

  bool isValid() const {
    bool basicsAreValid = orientation < 8 && brightness <= BRIGHTEST && stickMode <= NUDGE && inversion < 4;
    return basicsAreValid && isDisplay(across, down) && wiring < 32 && speed <= FASTEST && hasOwnSupply <= 1;
  }
};

const byte BASIC_BYTES = 4;
const byte CHAIN_BYTES = 3;
const byte EXTRA_BYTES = sizeof(Settings) - BASIC_BYTES;

Settings settings = {0, 4, POSITION, 0, 1, 1, 0, 2, 0};

byte *basicsOf(Settings &some) { return &some.orientation; }
byte *extrasOf(Settings &some) { return &some.across; }

void loadSettings() {
  Settings stored = settings;
  if (hasRecord(BASICS_ADDRESS, BASIC_BYTES)) readRecord(BASICS_ADDRESS, basicsOf(stored), BASIC_BYTES);
  if (hasRecord(EXTRAS_ADDRESS, EXTRA_BYTES)) readRecord(EXTRAS_ADDRESS, extrasOf(stored), EXTRA_BYTES);
  if (stored.isValid()) settings = stored;
}

void saveSettings() {
  writeRecord(BASICS_ADDRESS, basicsOf(settings), BASIC_BYTES);
  writeRecord(EXTRAS_ADDRESS, extrasOf(settings), EXTRA_BYTES);
}
