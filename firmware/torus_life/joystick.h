// The joystick: two readings from 0 to 1023 become a cursor on the display.
#pragma once
#include "settings.h"
#include "timer.h"
#include "world.h"

const byte X_PIN = A0;
const byte Y_PIN = A1;

const int FULL_SCALE = 1023;
const int CENTRE = 512;
const int RIM = 128;           // real sticks stop short, so this near an end is the outermost cell
const int PUSH_BEGINS = 250;   // distances from the centre, in nudge mode
const int PUSH_ENDS = 150;
const int UNCONNECTED = 1000;  // a pulled-up pin with nothing on it reads more than this
const unsigned long FIRST_REPEAT_MS = 400;
const unsigned long CROSSING_MS = 1200;  // a held push crosses the display in this time
const unsigned long FASTEST_REPEAT_MS = 40;

// The cells between the outermost two share the rest of the stick's travel equally.
byte cellAt(int reading, byte length) {
  if (reading < RIM) return 0;
  if (reading > FULL_SCALE - RIM) return length - 1;
  return 1 + long(reading - RIM) * (length - 2) / (FULL_SCALE + 1 - 2 * RIM);
}

// The cursor clings to its cell, so that a reading on a border cannot make it jitter.
byte stickyCellAt(int reading, byte cell, byte length) {
  int stickiness = max(192 / length, 3);
  bool isNear = cellAt(reading - stickiness, length) <= cell && cell <= cellAt(reading + stickiness, length);
  return isNear ? cell : cellAt(reading, length);
}

// Works like an arrow key: one step at once, and more if you hold it.
struct Nudger {
  int direction = 0;
  unsigned long waitMs = 0;
  Timer timer;

  // Returns -1, 0 or 1.
  int stepFor(int reading, byte length) {
    int tilt = reading - CENTRE;
    if (tilt * direction < PUSH_ENDS) direction = 0;
    if (direction == 0 && abs(tilt) > PUSH_BEGINS) {
      direction = tilt > 0 ? 1 : -1;
      waitMs = FIRST_REPEAT_MS;
      timer.restart();
      return direction;
    }
    if (!timer.every(waitMs)) return 0;
    waitMs = max(CROSSING_MS / length, FASTEST_REPEAT_MS);
    return direction;
  }
};

struct Stick {
  bool attached = false;
  bool hasMoved = false;
  int x = CENTRE, y = CENTRE;
  Cell cursor = {0, 0};
};

Stick stick;
Nudger xNudger, yNudger;

void centreCursor() { stick.cursor = {byte(width() / 2), byte(height() / 2)}; }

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
  centreCursor();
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
  Cell &cursor = stick.cursor;
  if (settings.stickMode == NUDGE) {
    cursor.x = wrap(cursor.x + xNudger.stepFor(stick.x, width()), width());
    cursor.y = wrap(cursor.y + yNudger.stepFor(stick.y, height()), height());
  } else {
    cursor.x = stickyCellAt(stick.x, cursor.x, width());
    cursor.y = stickyCellAt(stick.y, cursor.y, height());
  }

  // The first reading only tells us where the stick was left.
  bool moved = before.attached && (cursor.x != before.cursor.x || cursor.y != before.cursor.y);
  if (moved) stick.hasMoved = true;
  return moved;
}
