// Which part of the picture each chip of the chain shows, and which way up. Chip 0 is wired to the Uno.
#pragma once
#include "world.h"

// One module's share of the picture: a byte for each row.
struct Tile {
  byte rows[SIDE];
};

// Swap the halves of each row, then the pairs within those, then the cells within those.
void mirror(Tile &tile) {
  for (byte &row : tile.rows) {
    row = row >> 4 | row << 4;
    row = (row & 0b11001100) >> 2 | (row & 0b00110011) << 2;
    row = (row & 0b10101010) >> 1 | (row & 0b01010101) << 1;
  }
}

void turnUpsideDown(Tile &tile) {
  Tile old = tile;
  for (byte y = 0; y < SIDE; y++) tile.rows[y] = old.rows[SIDE - 1 - y];
  mirror(tile);
}

// Each row, from the top, is dealt out as a column, from the right.
void turnClockwise(Tile &tile) {
  Tile old = tile;
  for (byte cells : old.rows) {
    for (byte &row : tile.rows) {
      row = row >> 1 | (cells & 0x80);
      cells <<= 1;
    }
  }
}

Tile tileFor(byte chip, const World &picture) {
  // The chain runs along one line of modules, then along the next.
  bool inColumns = settings.wiring & IN_COLUMNS;
  byte lineLength = inColumns ? settings.down : settings.across;
  byte line = chip / lineLength;
  byte along = chip % lineLength;
  bool isSecondLine = line % 2;
  if (isSecondLine && (settings.wiring & SNAKES)) along = lineLength - 1 - along;

  byte column = inColumns ? line : along;
  byte row = inColumns ? along : line;
  if (settings.wiring & FROM_RIGHT) column = settings.across - 1 - column;
  if (settings.wiring & FROM_BOTTOM) row = settings.down - 1 - row;

  Tile tile;
  for (byte y = 0; y < SIDE; y++) tile.rows[y] = picture.row(row * SIDE + y)[column];

  // Makers wire the LEDs to the chip in all eight possible ways, so mirror and turn to suit.
  byte turns = settings.orientation % 4;
  if (isSecondLine && (settings.wiring & TURNS_OVER)) turns += 2;
  if (settings.orientation & MIRRORED) mirror(tile);
  if (turns & 2) turnUpsideDown(tile);
  if (turns & 1) turnClockwise(tile);
  return tile;
}
