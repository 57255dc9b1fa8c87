// "Keep this on the board": a picture and a rule from the page, to start from after a power cut.
#pragma once
#include "world.h"

// The bytes are in the same order here, in a packet and in EEPROM.
struct Kept {
  byte across, down;  // the display that it was made for
  byte births[2], survivals[2];
  byte cells[sizeof(World)];
};

bool hasKept() { return hasRecord(KEPT_ADDRESS, sizeof(Kept)); }

void keep(const byte *bytes) { writeRecord(KEPT_ADDRESS, bytes, sizeof(Kept)); }

void forgetKept() { eraseRecord(KEPT_ADDRESS); }

Kept readKept() {
  Kept kept;
  readRecord(KEPT_ADDRESS, &kept.across, sizeof kept);
  return kept;
}

Rule keptRuleOrLife() {
  if (!hasKept()) return LIFE;
  Kept kept = readKept();
  return {word(kept.births[0], kept.births[1]), word(kept.survivals[0], kept.survivals[1])};
}

// If the display has changed since, this is as much of the picture as fits.
void fillWithKept(World &world) {
  Kept kept = readKept();
  world.clear();
  for (byte y = 0; y < min(kept.down, settings.down) * SIDE; y++) {
    memcpy(world.bytes + y * settings.across, kept.cells + y * kept.across, min(kept.across, settings.across));
  }
}
