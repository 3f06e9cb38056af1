import { presets, readPreset } from "../../src/level/index.ts";

/** A preset with every way to write what changes from floor to floor. */
export const BY_FLOOR = readPreset({
  ...presets.classic,
  floors: 5,
  goals: [
    "area >= 12 -> 31",
    { want: "depthShare >= 0.3 -> 0.7", floors: "2..5" },
    { want: "leaf == 1", floors: [1, "4..5"] },
  ],
  roles: { key: { opens: "final", floors: "3..5" }, shrine: { count: "0..1 -> 1..2" } },
  things: { dragon: { count: 1, in: "final", floors: 5 }, bat: { count: "2 -> 10", prefer: { progress: "-1 -> 1" } } },
  rooms: { one: { byFloor: { 1: [6, 6], 3: [12, 12] } } },
  buckets: presets.classic.buckets.map((bucket) => ({
    ...bucket,
    rule: ["goals"],
    settings: { one: { light: "1.0 -> 0.2", side: { byFloor: { 1: 7, 4: 9 } } } },
  })),
});
