// The joystick: two readings from 0 to 1023 become a cursor on the 8x8 grid.
#pragma once
#include "settings.h"
#include "timer.h"
#include "world.h"

const byte X_PIN = A0;
const byte Y_PIN = A1;

const int FULL_SCALE = 1023;
const int CENTRE = 512;
const int CELL_WIDTH = 1024 / SIDE;
const int STICKINESS = 24;     // how far past its cell a reading may stray
const int PUSH_BEGINS = 250;   // distances from the centre, in nudge mode
const int PUSH_ENDS = 150;
const int UNCONNECTED = 1000;  // a pulled-up pin with nothing on it reads more than this
const unsigned long FIRST_REPEAT_MS = 400;
const unsigned long NEXT_REPEAT_MS = 150;

// Equal bins reach every cell; map() would give 7 only at exactly 1023. The cursor
// clings to its cell, so that a reading on a border cannot make it jitter.
byte cellAt(int reading, byte cell) {
  int low = cell * CELL_WIDTH - STICKINESS;
  int high = (cell + 1) * CELL_WIDTH + STICKINESS;
  return reading >= low && reading < high ? cell : reading / CELL_WIDTH;
}

// Works like an arrow key: one step at once, and more if you hold it.
struct Nudger {
  int direction = 0;
  unsigned long waitMs = 0;
  Timer timer;

  // Returns -1, 0 or 1.
  int stepFor(int reading) {
    int tilt = reading - CENTRE;
    if (tilt * direction < PUSH_ENDS) direction = 0;
    if (direction == 0 && abs(tilt) > PUSH_BEGINS) {
      direction = tilt > 0 ? 1 : -1;
      waitMs = FIRST_REPEAT_MS;
      timer.restart();
      return direction;
    }
    if (!timer.every(waitMs)) return 0;
    waitMs = NEXT_REPEAT_MS;
    return direction;
  }
};

struct Stick {
  bool attached = false;
  bool hasMoved = false;
  int x = CENTRE, y = CENTRE;
  byte column = SIDE / 2, row = SIDE / 2;
};

Stick stick;
Nudger xNudger, yNudger;

// Going to sleep makes the chip measure the last pin again. If that is still under
// way, analogRead() returns its result, and X would be read as Y. So let it finish.
int readPin(byte pin) {
  loop_until_bit_is_clear(ADCSRA, ADSC);
  return analogRead(pin);
}

// With no joystick the pins would float and the cursor would wander. So they are
// pulled up, and ignored until something pulls one of them down.
void beginJoystick() {
  pinMode(X_PIN, INPUT_PULLUP);
  pinMode(Y_PIN, INPUT_PULLUP);
}

bool findJoystick() {
  if (readPin(X_PIN) > UNCONNECTED && readPin(Y_PIN) > UNCONNECTED) return false;
  pinMode(X_PIN, INPUT);  // the pull-ups would skew the readings
  pinMode(Y_PIN, INPUT);
  return true;
}

int readAxis(byte pin, bool inverted) {
  int reading = readPin(pin);
  return inverted ? FULL_SCALE - reading : reading;
}

// Call this on every tick. It is true if the player moved the cursor.
bool readJoystick() {
  Stick before = stick;
  if (!stick.attached) stick.attached = findJoystick();
  if (!stick.attached) return false;

  stick.x = readAxis(X_PIN, settings.inversion & INVERT_X);
  stick.y = readAxis(Y_PIN, settings.inversion & INVERT_Y);
  if (settings.stickMode == NUDGE) {
    stick.column = wrap(stick.column + xNudger.stepFor(stick.x));
    stick.row = wrap(stick.row + yNudger.stepFor(stick.y));
  } else {
    stick.column = cellAt(stick.x, stick.column);
    stick.row = cellAt(stick.y, stick.row);
  }

  // The first reading only tells us where the stick was left.
  bool moved = before.attached && (stick.column != before.column || stick.row != before.row);
  if (moved) stick.hasMoved = true;
  return moved;
}
