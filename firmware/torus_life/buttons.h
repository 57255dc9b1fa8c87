// Push buttons. Their contacts bounce for some milliseconds, so a change
// counts only when it has lasted for several readings in a row.
#pragma once
#include <Arduino.h>

enum ButtonName : byte { CLICK, RANDOMIZE, PLAY_PAUSE, STEP, BUTTON_COUNT };
const byte STEADY_READINGS = 3;

struct Button {
  byte pin;
  bool isDown;
  byte changedReadings;
};

Button buttons[BUTTON_COUNT] = {{2, false, 0}, {3, false, 0}, {4, false, 0}, {5, false, 0}};

// The pull-up holds a pin HIGH until its button joins it to ground.
void beginButtons() {
  for (Button &button : buttons) pinMode(button.pin, INPUT_PULLUP);
}

// Call this on every tick. It is true once for each press, however long that is held.
bool wasPressed(byte name) {
  Button &button = buttons[name];
  bool readsDown = digitalRead(button.pin) == LOW;
  button.changedReadings = readsDown == button.isDown ? 0 : button.changedReadings + 1;
  if (button.changedReadings < STEADY_READINGS) return false;
  button.changedReadings = 0;
  button.isDown = readsDown;
  return readsDown;
}
