// A stopwatch: the way to do several things at once without ever pausing the sketch.
#pragma once
#include <Arduino.h>

struct Timer {
  unsigned long startedAt = 0;

  void restart() { startedAt = millis(); }

  // Unsigned subtraction stays right even when millis() overflows, after 49 days.
  unsigned long elapsed() const { return millis() - startedAt; }

  // True once in each period.
  bool every(unsigned long periodMs) {
    if (elapsed() < periodMs) return false;
    restart();
    return true;
  }
};
