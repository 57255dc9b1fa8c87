// Playing alone: step the world, and start a new one when nothing more will happen.
#pragma once
#include "settings.h"
#include "timer.h"
#include "world.h"

const unsigned long GENERATION_MS = 250;
const byte ENCORE_GENERATIONS = 4;  // how long a finished world stays on show

World world;
bool playing = true;
Timer generationTimer;

// A world that has died, frozen or begun to blink equals the one two steps before it.
World previous, beforePrevious;
// Longer cycles, like a glider's 32 steps round the torus, come back to a landmark.
// It moves up at generations 1, 2, 4, 8 and so on, so no cycle is too long (Brent's method).
World landmark;
unsigned int generation;
byte repeats;

void startFrom(const World &start) {
  world = previous = beforePrevious = landmark = start;
  generation = 0;
  repeats = 0;
  generationTimer.restart();
}

void startRandomWorld() { startFrom(randomWorld()); }

void editCell(byte x, byte y) {
  world.toggle(x, y);
  startFrom(world);
}

void stepWorld() {
  beforePrevious = previous;
  previous = world;
  world = nextGeneration(world);
  generation++;

  bool seenBefore = repeats > 0 || world.equals(beforePrevious) || world.equals(landmark);
  if (seenBefore && repeats < ENCORE_GENERATIONS) repeats++;
  bool isPowerOfTwo = (generation & (generation - 1)) == 0;
  if (isPowerOfTwo) landmark = world;
}

void playAlone() {
  if (!playing || !generationTimer.every(GENERATION_MS)) return;
  if (repeats == ENCORE_GENERATIONS) startRandomWorld();
  else stepWorld();
}

// An unconnected pin picks up noise, but too little to rely on. The count of
// power-ups makes sure that each one begins with a new world.
void beginGame() {
  unsigned long seed = countPowerUp();
  for (byte sample = 0; sample < 16; sample++) seed = seed * 31 + analogRead(A2);
  randomSeed(seed);
  startRandomWorld();
}
