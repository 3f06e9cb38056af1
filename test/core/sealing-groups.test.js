import { expect, test } from "vitest";
import { NO_KEYS } from "../../src/core/base/dungeon.ts";
import { candidateRoomsOf, reachesAllRooms } from "../../src/core/sealing/candidate-rooms.ts";
import { sealingGroupsOf } from "../../src/core/sealing/rooms-that-seal-alike.ts";
import { seal } from "../../src/core/sealing/sealing.ts";
import { readDungeon } from "../../src/dungeon/read.ts";
import { brokenWith, surveyOf } from "../../src/level/survey-for-tuning.ts";
import { hazardGraph, hazardTiles } from "../support/hazards.js";
import { gatedGraph, lattice } from "../support/layouts.js";

test("one search for each sealing group says what one for each room does", { timeout: 3e6 }, () => {
  let sharedBottlenecks = 0;
  for (let seed = 0; seed < Number(process.env.LEVELS ?? 400); seed++) {
    const map = surveyOf(readDungeon([hazardGraph, hazardGraph, hazardTiles, gatedGraph, lattice][seed % 5](seed)), []);
    const rooms = map.routes.order.slice(1).sort((a, b) => a - b);
    const candidates = rooms.filter((room) => reachesAllRooms(map, seal(map, room, NO_KEYS).player));
    expect(candidateRoomsOf(map, true), `map ${seed}`).toEqual(candidates);
    const together = brokenWith(map, [], candidates);
    expect(
      candidates.map((room) => together[room]),
      `map ${seed}`,
    ).toEqual(candidates.map((room) => brokenWith(map, [], [room])[room]));
    const kinds = rooms.map((room) => sealingGroupsOf(map)[room]).filter((kind) => kind >= map.layout.graph.nodes);
    sharedBottlenecks += kinds.length - new Set(kinds).size;
  }
  expect(sharedBottlenecks).toBeGreaterThan(3);
});
