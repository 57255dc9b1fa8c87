// The fade between games: down to darkness, and up again.
#pragma once
#include "timer.h"
#include "world.h"

const unsigned long FADE_MS = 600;  // each way
const byte FULL_LIGHT = 16;
const byte DIMMABLE = 3;  // below this brightness the chip has too few levels to fade through

enum Fading : byte { STEADY, FADING_OUT, FADING_IN };
Fading fading = STEADY;
Timer fadeTimer;

void beginFading(Fading way) {
  fading = way;
  fadeTimer.restart();
}

bool isFadeOver() { return fadeTimer.elapsed() >= FADE_MS; }

// From 0, which is dark, to FULL_LIGHT.
byte light() {
  if (fading == STEADY) return FULL_LIGHT;
  byte progress = isFadeOver() ? FULL_LIGHT : fadeTimer.elapsed() * FULL_LIGHT / FADE_MS;
  return fading == FADING_IN ? progress : FULL_LIGHT - progress;
}

// Which of eight cells still show, at each quarter of the light.
const byte VEILS[] = {0b00000000, 0b00100010, 0b10101010, 0b10111011};

// Even the lowest brightness is lit, so a dim display fades by losing cells instead.
void fade(World &picture, byte &brightness) {
  byte level = light();
  if (level == FULL_LIGHT) return;
  byte veil = brightness < DIMMABLE ? VEILS[level / 4] : level < 2 ? 0x00 : 0xFF;
  for (byte y = 0; y < height(); y++) {
    for (byte i = 0; i < settings.across; i++) picture.bytes[y * settings.across + i] &= veil;
    veil = veil << 1 | veil >> 7;  // so that the gaps make no stripes
  }
  brightness = (brightness + 1) * level / FULL_LIGHT;
}
