// Push buttons. Their contacts bounce for some milliseconds, so a change
// counts only when it has lasted for several readings in a row.
#pragma once
#include "timer.h"

enum ButtonName : byte { CLICK, RANDOMIZE, PLAY_PAUSE, STEP, BUTTON_COUNT };
const byte BUTTON_PINS[BUTTON_COUNT] = {2, 3, 4, 5};
const byte STEADY_READINGS = 3;
const unsigned long HOLD_MS = 700;

// Every press begins with PRESSED. A short one ends with TAPPED;
// a long one is HELD again and again, and ends with LET_GO.
enum ButtonEvent : byte { NOTHING, PRESSED, TAPPED, HELD, LET_GO };

struct Button {
  bool isDown = false;
  bool isHeld = false;
  byte changedReadings = 0;
  Timer holdTimer;
};

Button buttons[BUTTON_COUNT];

// The pull-up holds a pin HIGH until its button joins it to ground.
void beginButtons() {
  for (byte pin : BUTTON_PINS) pinMode(pin, INPUT_PULLUP);
}

// Call this on every tick.
ButtonEvent readButton(byte name) {
  Button &button = buttons[name];
  bool readsDown = digitalRead(BUTTON_PINS[name]) == LOW;
  button.changedReadings = readsDown == button.isDown ? 0 : button.changedReadings + 1;
  if (button.changedReadings < STEADY_READINGS) {
    if (!button.isDown || !button.holdTimer.every(HOLD_MS)) return NOTHING;
    button.isHeld = true;
    return HELD;
  }

  ButtonEvent event = readsDown ? PRESSED : button.isHeld ? LET_GO : TAPPED;
  button.changedReadings = 0;
  button.isDown = readsDown;
  button.isHeld = false;
  button.holdTimer.restart();
  return event;
}
