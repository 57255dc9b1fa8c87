// The rules of Life, on a world as large as the display, whose edges wrap round: a torus.
#pragma once
#include "settings.h"

const byte SIDE = 8;  // of one module

byte moduleCount() { return settings.across * settings.down; }
byte width() { return settings.across * SIDE; }
byte height() { return settings.down * SIDE; }
byte worldBytes() { return moduleCount() * SIDE; }

struct Cell {
  byte x, y;
};

const Cell NOWHERE = {0xFF, 0xFF};

// One bit a cell, row after row. The highest bit is the leftmost cell,
// so 0b11100000 looks just like the cells that it stands for.
const byte BIT_OF[8] = {0x80, 0x40, 0x20, 0x10, 0x08, 0x04, 0x02, 0x01};

struct World {
  byte bytes[MAX_MODULES * SIDE];

  const byte *row(byte y) const { return bytes + y * settings.across; }
  bool isAlive(byte x, byte y) const { return row(y)[x / 8] & BIT_OF[x % 8]; }
  void toggle(byte x, byte y) { bytes[y * settings.across + x / 8] ^= BIT_OF[x % 8]; }
  void clear() { memset(bytes, 0, sizeof bytes); }
  bool isEmpty() const {
    for (byte i = 0; i < worldBytes(); i++) {
      if (bytes[i] != 0) return false;
    }
    return true;
  }
  bool equals(const World &other) const { return memcmp(bytes, other.bytes, worldBytes()) == 0; }
};

// Bit n of each number says what happens with n live neighbours.
struct Rule {
  uint16_t births, survivals;

  bool keepsAlive(bool isAlive, byte neighbours) const { return (isAlive ? survivals : births) >> neighbours & 1; }
  bool equals(const Rule &other) const { return births == other.births && survivals == other.survivals; }
};

// A cell is born with three neighbours, and survives with two or three.
const Rule LIFE = {bit(3), bit(2) | bit(3)};

// Takes -1 to the last place, and one past the last to 0. This is all that it takes to make a torus.
byte wrap(int position, byte length) {
  if (position < 0) return length - 1;
  return position == length ? 0 : position;
}

// A row, with those above and below it.
struct ThreeRows {
  const byte *above, *middle, *below;

  // How many of the three cells in a column are alive.
  byte countAt(byte x) const {
    byte i = x / 8, mask = BIT_OF[x % 8];
    byte count = 0;
    if (above[i] & mask) count++;
    if (middle[i] & mask) count++;
    if (below[i] & mask) count++;
    return count;
  }
};

// A cell's block of nine is three columns. The next cell shares two of them, so each is counted once.
World nextGeneration(const World &world, const Rule &rule) {
  World next = {};
  byte columns = width();
  for (byte y = 0; y < height(); y++) {
    ThreeRows rows = {world.row(wrap(y - 1, height())), world.row(y), world.row(wrap(y + 1, height()))};
    byte left = rows.countAt(columns - 1);
    byte middle = rows.countAt(0);
    for (byte x = 0; x < columns; x++) {
      byte right = rows.countAt(wrap(x + 1, columns));
      bool isAlive = world.isAlive(x, y);
      if (rule.keepsAlive(isAlive, left + middle + right - isAlive)) next.toggle(x, y);
      left = middle;
      middle = right;
    }
  }
  return next;
}

// Half of three quarters: three cells in eight are alive, which makes for long games.
void fillAtRandom(World &world) {
  for (byte i = 0; i < worldBytes(); i++) world.bytes[i] = random(256) & (random(256) | random(256));
}
