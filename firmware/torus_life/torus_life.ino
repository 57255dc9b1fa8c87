// Torus Life for the Arduino Uno or Nano: Conway's Game of Life on 1 to 16 LED modules of 8x8.
//
// Alone, it is a complete game. Linked to the Torus Life page over USB, it becomes
// a display and a controller for the world in the browser.
//
//   MAX7219    DIN D12, CLK D11, CS D10
//   joystick   X A0, Y A1, click D2
//   buttons    randomize D3, play/pause D4, step D5 (each between its pin and GND)
//
// Nothing here waits, but for writing to EEPROM.
// Each job looks at the clock, acts if it is due, and returns.

#include <Arduino.h>
#include <avr/sleep.h>

// The other files, in a good order to read them.
#include "world.h"       // the rules of Life
#include "game.h"        // playing alone
#include "fade.h"        // from one game to the next
#include "showpieces.h"  // famous patterns
#include "matrix.h"      // lighting the LEDs
#include "chain.h"       // which module shows what
#include "power.h"       // staying within what USB gives
#include "buttons.h"     // one press for each press, however it bounces
#include "joystick.h"    // from two voltages to a cursor
#include "controls.h"    // what the buttons do
#include "link.h"        // talking to the browser
#include "settings.h"    // what survives a power cut
#include "kept.h"        // a picture that survives it too

const unsigned long TICK_MS = 10;
const unsigned long CURSOR_SHOWN_MS = 1500;  // after the stick last moved
// The cursor is a short wink, so that you can still see whether its cell is alive.
const unsigned long BLINK_PERIOD_MS = 480;
const unsigned long BLINK_WINK_MS = 140;

Timer tickTimer;
Timer blinkTimer;

void readControls() {
  if (readJoystick()) blinkTimer.restart();
  for (byte button = 0; button < BUTTON_COUNT; button++) {
    ButtonEvent event = readButton(button);
    if (!linked) obey(button, event);
    else if (event == PRESSED) reportPress(button);
  }
}

// The cell that should blink.
Cell cursorToShow() {
  if (linked) return browserCursor;
  bool justMoved = stick.hasMoved && blinkTimer.elapsed() < CURSOR_SHOWN_MS;
  return stick.attached && (!playing || justMoved) ? stick.cursor : NOWHERE;
}

void draw() {
  World picture = world;
  byte brightness = allowedBrightness();
  fade(picture, brightness);
  if (!linked) drawGauge(picture);
  Cell cursor = cursorToShow();
  bool isWinking = blinkTimer.elapsed() % BLINK_PERIOD_MS < BLINK_WINK_MS;
  if (isWinking && cursor.x < width() && cursor.y < height()) picture.toggle(cursor.x, cursor.y);
  showOnMatrix(picture, brightness);
}

void setup() {
  loadSettings();
  beginMatrix();  // early, because a chain that powers up with every LED lit takes amps
  beginButtons();
  beginJoystick();
  beginGame();
  beginLink();
}

void loop() {
  listenToBrowser();
  if (tickTimer.every(TICK_MS)) {
    readControls();
    if (!linked && !isPacketComing()) playAlone();
    draw();
  }
  talkToBrowser();

  // Doze until a byte arrives or the clock ticks, which it does every millisecond.
  set_sleep_mode(SLEEP_MODE_IDLE);
  sleep_mode();
}
