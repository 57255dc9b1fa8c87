// The conversation with the browser. docs/stored-formats.md describes every message.
#pragma once
#include "buttons.h"
#include "game.h"
#include "joystick.h"
#include "matrix.h"
#include "packets.h"

const byte PROTOCOL_VERSION = 1;
const byte FIRMWARE_REVISION = 2;  // the page offers to replace a lower one
const byte NO_CURSOR = 0xFF;

const unsigned long GREETING_MS = 1000;  // between greetings, while alone
const unsigned long FRAME_MS = 20;       // the browser waits for each report, so this sets its pace
const unsigned long REMINDER_MS = 100;   // between reports, if no frame comes
const unsigned long QUIET_MS = 1500;     // with no frame for this long, the browser has gone
const unsigned long PACKET_MS = 30;      // the longest packet takes 24

bool linked = false;
Cell browserCursor = NOWHERE;
byte frameNumber;
bool frameIsNew;
// Running totals, not events: if noise spoils one report, the next still tells of the press.
byte pressCounts[BUTTON_COUNT];
PacketReader reader;
Timer sinceFrame, sinceSpoke;

// A cursor travels as two bytes: its place within a module, and that module's row and column.
byte placeInModule(Cell cell) { return cell.y % SIDE * SIDE + cell.x % SIDE; }
byte moduleOf(Cell cell) { return cell.y / SIDE * 16 + cell.x / SIDE; }

Cell cellFrom(byte place, byte module) {
  if (place >= SIDE * SIDE) return NOWHERE;
  return {byte(module % 16 * SIDE + place % SIDE), byte(module / 16 * SIDE + place / SIDE)};
}

void sendHello() {
  PacketWriter packet('H');
  packet.add(PROTOCOL_VERSION);
  packet.add(basicsOf(settings), BASIC_BYTES);
  packet.add(FIRMWARE_REVISION);
  packet.add(extrasOf(settings), EXTRA_BYTES);
  packet.add(hasKept());
  packet.end();
}

void sendReport() {
  PacketWriter packet('R');
  packet.add(frameNumber);
  packet.add(stick.attached ? placeInModule(stick.cursor) : NO_CURSOR);
  packet.addWord(stick.x);
  packet.addWord(stick.y);
  packet.add(pressCounts, BUTTON_COUNT);
  if (moduleCount() > 1) packet.add(moduleOf(stick.cursor));
  packet.end();
  frameIsNew = false;
}

// At once, so that a click is told together with the cell that it was made on.
void reportPress(byte button) {
  pressCounts[button]++;
  sendReport();
}

void carryOnAlone() {
  linked = false;
  playing = true;
  startGame();
}

// The frame becomes our own world, ready for the moment when the browser goes quiet.
void takeFrame(const byte *payload, byte length) {
  bool isChain = moduleCount() > 1;
  if (length < 2 + worldBytes() + isChain) return;
  frameNumber = payload[0];
  browserCursor = cellFrom(payload[1], isChain ? payload[2 + worldBytes()] : 0);
  memcpy(world.bytes, payload + 2, worldBytes());
  linked = frameIsNew = true;
  fading = STEADY;
  sinceFrame.restart();
}

// A packet may stop after the basics or after the chain. What it leaves out, or gets wrong, stays as it is.
void takeSettings(const byte *payload, byte length) {
  Settings old = settings;
  const byte partEnds[] = {BASIC_BYTES, BASIC_BYTES + CHAIN_BYTES, sizeof(Settings)};
  for (byte end : partEnds) {
    if (length < end) break;
    Settings wanted = settings;
    memcpy(&wanted, payload, end);
    if (wanted.isValid()) settings = wanted;
  }
  if (settings.across != old.across || settings.down != old.down) {
    beginMatrix();
    centreCursor();
    startRandomGame();
  }
  if (memcmp(&settings, &old, sizeof old) != 0) saveSettings();
  writeEveryRegister();

  // The answer is always the settings in force, so the browser can tell what happened.
  PacketWriter packet('S');
  packet.add(basicsOf(settings), sizeof settings);
  packet.end();
}

// An empty packet asks us to forget.
void takeKept(const byte *payload, byte length) {
  if (length == 0) forgetKept();
  else if (length >= sizeof(Kept) && isDisplay(payload[0], payload[1])) keep(payload);
  else return;
  rule = keptRuleOrLife();
  PacketWriter packet('K');
  packet.add(hasKept());
  packet.end();
}

// Unknown types and extra bytes are ignored, which leaves room for later versions.
void takePacket(char type, const byte *payload, byte length) {
  if (type == 'P') sendHello();
  if (type == 'G' && linked) carryOnAlone();
  if (type == 'F') takeFrame(payload, length);
  if (type == 'S' && length >= BASIC_BYTES) takeSettings(payload, length);
  if (type == 'K') takeKept(payload, length);
}

void listenToBrowser() {
  // Only what is waiting now, so that a flood of bytes cannot stop the game.
  for (int waiting = Serial.available(); waiting > 0; waiting--) {
    if (reader.take(Serial.read())) takePacket(reader.type, reader.payload, reader.length);
  }
  if (linked && sinceFrame.elapsed() > QUIET_MS) carryOnAlone();
}

// Serial holds only 63 bytes for us, so slow work must wait while a long packet comes in.
bool isPacketComing() { return reader.isInPacket() && reader.sinceStart.elapsed() < PACKET_MS; }

void talkToBrowser() {
  if (!linked) {
    if (sinceSpoke.every(GREETING_MS)) sendHello();
  } else if (sinceSpoke.every(frameIsNew ? FRAME_MS : REMINDER_MS)) {
    sendReport();
  }
}

void beginLink() {
  Serial.begin(115200);
  sendHello();
}
