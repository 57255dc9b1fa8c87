// What the buttons do while the board plays alone.
#pragma once
#include "buttons.h"
#include "game.h"
#include "joystick.h"
#include "power.h"

// Up by ever larger steps, which the eye sees as equal, and then back to the dimmest.
void changeBrightness() {
  byte now = allowedBrightness();
  byte brightest = brightestAllowed();
  settings.brightness = now == brightest ? 0 : min(now + 1 + now / 2, brightest);
}

void changeSpeed() {
  settings.speed = wrap(settings.speed + 1, FASTEST + 1);
  playing = true;
}

void obey(byte button, ButtonEvent event) {
  if (button == CLICK && event == PRESSED) editCell(stick.cursor);
  if (button == PLAY_PAUSE && event == PRESSED) playing = !playing;
  if (button == RANDOMIZE && event == TAPPED) startRandomGame();
  if (button == RANDOMIZE && event == HELD) changeBrightness();
  if (button == STEP && event == HELD) changeSpeed();
  if (button == STEP && event == TAPPED) {
    playing = false;
    stepWorld();
  }
  if (event == LET_GO) saveSettings();
}

// While a setting is being changed, the top row is a bar that shows it.
void drawGauge(World &picture) {
  byte length;
  if (buttons[STEP].isHeld) length = width() * (settings.speed + 1) / (FASTEST + 1);
  else if (buttons[RANDOMIZE].isHeld) length = width() * (allowedBrightness() + 1) / (brightestAllowed() + 1);
  else return;
  memset(picture.bytes, 0, 2 * settings.across);
  for (byte x = 0; x < max(length, 1); x++) picture.toggle(x, 0);
}
