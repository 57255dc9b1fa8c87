// Playing alone: step the world, and fade to a new one when nothing more will happen.
#pragma once
#include "fade.h"
#include "kept.h"
#include "showpieces.h"

const unsigned int GENERATION_MS[FASTEST + 1] = {1000, 500, 250, 120, 60, 30};
// How many generations a world stays on show after it has begun to repeat.
const byte ENCORE = 3;
const byte LONG_ENCORE = 60;
const byte GAMES_PER_SHOWPIECE = 4;
// A kept picture may be a word, which takes time to read.
const unsigned int READING_MS = 3000;

World world;
Rule rule = LIFE;
bool playing = true;
Timer generationTimer;
byte gamesPlayed;

// A world that has died, frozen or begun to blink equals the one two steps before it.
World lastEven;
// Longer cycles, like a glider's lap of the torus, come back to a landmark.
// It moves up at generations 1, 2, 4, 8 and so on, so no cycle is too long (Brent's method).
World landmark;
unsigned long generation;
bool repeats;
byte encoreLeft;
bool isBeingRead;

// Call this when the world has been changed.
void startGame(byte encore = ENCORE) {
  lastEven = landmark = world;
  generation = 0;
  repeats = false;
  encoreLeft = encore;
  isBeingRead = false;
  fading = STEADY;
  generationTimer.restart();
}

void startRandomGame() {
  fillAtRandom(world);
  startGame();
}

void startKeptGame() {
  fillWithKept(world);
  startGame(LONG_ENCORE);
  isBeingRead = true;
}

// The showpieces work only under Life. A kept picture takes every other one's turn, or else all of them.
void startNextGame() {
  gamesPlayed++;
  bool isSpecial = gamesPlayed % GAMES_PER_SHOWPIECE == 0;
  bool isShowpiecesTurn = rule.equals(LIFE) && (gamesPlayed / GAMES_PER_SHOWPIECE % 2 == 1 || !hasKept());
  if (!isSpecial) {
    startRandomGame();
  } else if (isShowpiecesTurn) {
    fillWithShowpiece(world);
    startGame(LONG_ENCORE);
  } else {
    startKeptGame();
  }
}

void editCell(Cell cell) {
  world.toggle(cell.x, cell.y);
  startGame();
}

void stepWorld() {
  world = nextGeneration(world, rule);
  generation++;
  isBeingRead = false;

  if (repeats && encoreLeft > 0) encoreLeft--;
  if (world.equals(lastEven) || world.equals(landmark)) repeats = true;
  if (generation % 2 == 0) lastEven = world;
  bool isPowerOfTwo = (generation & (generation - 1)) == 0;
  if (isPowerOfTwo) landmark = world;
}

// Nobody wants to watch a dead world for long.
bool isGameOver() { return encoreLeft == 0 || (repeats && world.isEmpty()); }

void playAlone() {
  if (!playing) {
    fading = STEADY;
  } else if (fading == STEADY) {
    if (!generationTimer.every(isBeingRead ? READING_MS : GENERATION_MS[settings.speed])) return;
    if (isGameOver()) beginFading(FADING_OUT);
    else stepWorld();
  } else if (isFadeOver() && fading == FADING_OUT) {
    startNextGame();
    beginFading(FADING_IN);
  } else if (isFadeOver()) {
    fading = STEADY;
  }
}

// An unconnected pin picks up noise, but too little to rely on. The count of
// power-ups makes sure that each one brings new worlds.
void beginGame() {
  unsigned long seed = countPowerUp();
  for (byte sample = 0; sample < 16; sample++) seed = seed * 31 + analogRead(A2);
  randomSeed(seed);
  rule = keptRuleOrLife();
  if (!hasKept()) return startRandomGame();
  startKeptGame();
  beginFading(FADING_IN);
}
