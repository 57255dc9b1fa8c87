// Patterns that are shown now and then between the random games.
#pragma once
#include "world.h"

// The cells are written as in a pattern file: b is dead, o is alive, $ ends a row, and a number repeats.
struct Showpiece {
  byte across, down;  // the fewest modules on which it does not run into itself
  char cells[104];
};

// PROGMEM keeps them in flash, of which there is 16 times as much as RAM.
const Showpiece SHOWPIECES[] PROGMEM = {
    {1, 1, "bo$2bo$3o"},                                            // glider, by Richard Guy
    {1, 1, "o2bo$4bo$o3bo$b4o"},                                    // lightweight spaceship, by John Conway
    {2, 1, "2b2o$o4bo$6bo$o5bo$b6o"},                               // heavyweight spaceship, by John Conway
    {2, 1, "bo5bo$obo3bobo$o2bobo2bo$2bo3bo$2b2ob2o"},              // tumbler, by George Collins
    {3, 1, "9bo$7bobo$6bobo$2o3bo2bo11b2o$2o4bobo11b2o$7bobo$9bo"},  // queen bee shuttle, by Bill Gosper
    {4, 1, "o2bo12bo2bo$4bo15bo$o3bo11bo3bo$b4o12b4o"},             // two spaceships
    {3, 2, "2bo4bo$2ob4ob2o$2bo4bo"},                               // pentadecathlon, by John Conway
    {2, 2, "3o$3o$3o$3b3o$3b3o$3b3o"},                              // figure eight, by Simon Norton
    {2, 2, "6ob2o$6ob2o$7b2o$2o5b2o$2o5b2o$2o5b2o$2o$2ob6o$2ob6o"},  // galaxy, by Jan Kok
    {2, 2, "b2o2bob2o$o2bo2b2o$bobo$2bo$8bo$6b3o$5bo$6bo$7b2o"},    // loafer, by Josh Ball
    {2, 2, "b2o2b2o$3b2o$3b2o$obo2bobo$o6bo2$o6bo$b2o2b2o$2b4o2$3b2o$3b2o"},  // copperhead, by zdr
    // pulsar, by John Conway
    {3, 3, "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o"},
};
const byte SHOWPIECE_COUNT = sizeof SHOWPIECES / sizeof(Showpiece);

// Draws a pattern with its top left corner at a cell. Returns the pattern's width and height.
Cell drawPattern(World &world, const char *cells, Cell corner) {
  Cell at = {0, 0}, size = {0, 0};
  byte count = 0;
  while (char symbol = pgm_read_byte(cells++)) {
    if (isDigit(symbol)) {
      count = count * 10 + symbol - '0';
      continue;
    }
    for (byte i = 0; i < max(count, 1); i++) {
      if (symbol == 'o') world.toggle(corner.x + at.x, corner.y + at.y);
      if (symbol == '$') at = {0, byte(at.y + 1)};
      else at.x++;
      size = {max(size.x, at.x), byte(at.y + 1)};
    }
    count = 0;
  }
  return size;
}

bool fits(const Showpiece &piece) {
  return pgm_read_byte(&piece.across) <= settings.across && pgm_read_byte(&piece.down) <= settings.down;
}

// Puts one that fits in the middle of the world. The glider always does.
void fillWithShowpiece(World &world) {
  const Showpiece *piece;
  do piece = &SHOWPIECES[random(SHOWPIECE_COUNT)];
  while (!fits(*piece));

  // It is drawn once just to measure it.
  Cell size = drawPattern(world, piece->cells, {0, 0});
  world.clear();
  drawPattern(world, piece->cells, {byte((width() - size.x) / 2), byte((height() - size.y) / 2)});
}
