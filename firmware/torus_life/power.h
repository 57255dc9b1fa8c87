// How bright the display may be, so that it takes no more than USB gives, even with every LED lit.
#pragma once
#include "world.h"

// In milliamps. The last two are from the MAX7219's datasheet.
const int USB_GIVES = 500;
const int UNO_TAKES = 50;
const int CHIP_TAKES = 8;
const int ROW_TAKES = 8 * 40;  // a chip lights one row at a time

// At each brightness the LEDs are on for (2 x brightness + 1) / 32 of the time.
int currentAt(byte brightness) {
  return UNO_TAKES + moduleCount() * (CHIP_TAKES + ROW_TAKES / 32 * (2 * brightness + 1));
}

byte brightestAllowed() {
  byte brightness = BRIGHTEST;
  while (!settings.hasOwnSupply && brightness > 0 && currentAt(brightness) > USB_GIVES) brightness--;
  return brightness;
}

byte allowedBrightness() {
  byte brightest = brightestAllowed();
  return min(settings.brightness, brightest);
}
