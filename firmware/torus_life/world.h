// The rules of Life, on a world whose edges wrap round: a torus.
#pragma once
#include <Arduino.h>

const byte SIDE = 8;

// One byte a row, one bit a cell. The highest bit is the leftmost cell,
// so 0b11100000 looks just like the row that it stands for.
struct World {
  byte rows[SIDE];

  bool isAlive(byte x, byte y) const { return rows[y] & (0x80 >> x); }
  void toggle(byte x, byte y) { rows[y] ^= 0x80 >> x; }
  bool equals(const World &other) const { return memcmp(rows, other.rows, SIDE) == 0; }
};

// Takes -1 to 7 and 8 to 0. This is all that it takes to make a torus.
byte wrap(int position) { return byte(position + SIDE) % SIDE; }

byte countNeighbours(const World &world, byte x, byte y) {
  byte count = 0;
  for (int dy = -1; dy <= 1; dy++) {
    for (int dx = -1; dx <= 1; dx++) {
      if (dx == 0 && dy == 0) continue;
      if (world.isAlive(wrap(x + dx), wrap(y + dy))) count++;
    }
  }
  return count;
}

// A cell is born with three neighbours, and survives with two or three.
World nextGeneration(const World &world) {
  World next = {};
  for (byte y = 0; y < SIDE; y++) {
    for (byte x = 0; x < SIDE; x++) {
      byte neighbours = countNeighbours(world, x, y);
      if (neighbours == 3 || (neighbours == 2 && world.isAlive(x, y))) next.toggle(x, y);
    }
  }
  return next;
}

// Three cells in eight are alive, which makes for long games.
World randomWorld() {
  World world = {};
  for (byte y = 0; y < SIDE; y++) {
    for (byte x = 0; x < SIDE; x++) {
      if (random(8) < 3) world.toggle(x, y);
    }
  }
  return world;
}
