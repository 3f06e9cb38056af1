import { expect, test } from "vitest";
import { roomFacts } from "../../src/level/index.ts";
import { sketch } from "../support/layouts.js";

// K holds the key to the only way round A.
function isCandidate(...tiles) {
  const map = sketch(...tiles);
  const rooms = map.rooms.map((room) => ({ ...room, keys: room.id === "K" ? ["red"] : [] }));
  return roomFacts({ ...map, rooms, doors: [{ x: 3, y: 3, lock: "red" }] }).find(({ id }) => id === "A").candidate;
}

test("a room is no candidate if sealing it would put a key out of reach", () => {
  expect(isCandidate("SS#AA#KK", "SS.AA.KK", "SS####KK", "SS....KK")).toBe(false);
});

test("it is one if the way to the key cannot be walled up, and so stays open", () => {
  expect(isCandidate("SS#AAKK", "SS.AAKK", "SS###KK", "SS...KK")).toBe(true);
});
