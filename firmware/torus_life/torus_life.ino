// Torus Life for the Arduino Uno: Conway's Game of Life on an 8x8 LED matrix.
//
// Alone, it is a complete game. Linked to the Torus Life page over USB, it becomes
// a display and a controller for the world in the browser.
//
//   MAX7219    DIN D12, CLK D11, CS D10
//   joystick   X A0, Y A1, click D2
//   buttons    randomize D3, play/pause D4, step D5 (each between its pin and GND)
//
// Nothing here waits. Each job looks at the clock, acts if it is due, and returns.

#include <Arduino.h>
#include <avr/sleep.h>

#include "buttons.h"   // one press for each press, however it bounces
#include "game.h"      // playing alone
#include "joystick.h"  // from two voltages to a cursor
#include "link.h"      // talking to the browser
#include "matrix.h"    // lighting the LEDs
#include "settings.h"  // what survives a power cut
#include "world.h"     // the rules of Life

const unsigned long TICK_MS = 10;
const unsigned long CURSOR_SHOWN_MS = 1500;  // after the stick last moved
// The cursor is a short wink, so that you can still see whether its cell is alive.
const unsigned long BLINK_PERIOD_MS = 480;
const unsigned long BLINK_WINK_MS = 140;

Timer tickTimer;
Timer blinkTimer;

void obey(byte button) {
  switch (button) {
    case CLICK: editCell(stick.column, stick.row); break;
    case RANDOMIZE: startRandomWorld(); break;
    case PLAY_PAUSE: playing = !playing; break;
    case STEP:
      playing = false;
      stepWorld();
      break;
  }
}

void readControls() {
  if (readJoystick()) blinkTimer.restart();
  for (byte button = 0; button < BUTTON_COUNT; button++) {
    if (!wasPressed(button)) continue;
    if (linked) reportPress(button);
    else obey(button);
  }
}

// The cell that should blink, as row * 8 + column, or NO_CURSOR.
byte cursorToShow() {
  if (linked) return browserCursor;
  bool justMoved = stick.hasMoved && blinkTimer.elapsed() < CURSOR_SHOWN_MS;
  if (stick.attached && (!playing || justMoved)) return stick.row * SIDE + stick.column;
  return NO_CURSOR;
}

void draw() {
  World picture = world;
  byte cursor = cursorToShow();
  if (cursor < SIDE * SIDE && blinkTimer.elapsed() % BLINK_PERIOD_MS < BLINK_WINK_MS) {
    picture.toggle(cursor % SIDE, cursor / SIDE);
  }
  showOnMatrix(picture);
}

void setup() {
  loadSettings();
  beginButtons();
  beginJoystick();
  beginGame();
  beginMatrix();
  beginLink();
}

void loop() {
  listenToBrowser();
  if (tickTimer.every(TICK_MS)) {
    readControls();
    if (!linked) playAlone();
    draw();
  }
  talkToBrowser();

  // Doze until a byte arrives or the clock ticks, which it does every millisecond.
  set_sleep_mode(SLEEP_MODE_IDLE);
  sleep_mode();
}
