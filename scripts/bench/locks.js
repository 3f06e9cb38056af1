// How the time for a level grows with the map, where it has locks, spent keys or roles.

import { Dice } from "../../dist/src/base/dice.js";
import { pick, presets, readPreset } from "../../dist/src/level/index.js";
import { alternate, row, seconds } from "./measure.js";

const upTo = (count) => [...new Array(count).keys()];

/** For each room but the first, the earlier rooms that it is linked to. */
const SHAPES = {
  "a tree with loops": (room, _, dice) => upTo(dice.chance(0.1) ? 2 : 1).map(() => dice.between(0, room - 1)),
  "a grid": (room, rooms) => {
    const width = Math.round(Math.sqrt(rooms));
    return [...(room % width > 0 ? [room - 1] : []), ...(room >= width ? [room - width] : [])];
  },
  "one ring": (room, rooms) => (room === rooms - 1 ? [room - 1, 0] : [room - 1]),
};

/** Its last link has the `gate`, and its middle room the key. */
function mapOf(shape, rooms, gate = {}, spent = []) {
  const dice = new Dice(shape);
  const corridors = upTo(rooms).flatMap((to) =>
    to === 0 ? [] : SHAPES[shape](to, rooms, dice).map((from) => ({ from, to })),
  );
  Object.assign(corridors.at(-1), gate);
  return {
    start: 0,
    spent,
    rooms: upTo(rooms).map((id) => ({ id, keys: id === rooms / 2 ? ["red"] : [] })),
    corridors,
  };
}

const withRoles = (roles) =>
  readPreset({ ...presets.farthest, roles, buckets: [{ ...presets.farthest.buckets[0], rule: ["goals"] }] });
const SOUND = withRoles({});
const CHAINED = withRoles({
  a: { count: 100 },
  b: { count: 100, opens: "a", goals: ["distance.a >= 1"] },
  c: { count: 100, opens: "b", prefer: { "detour.b": 1 } },
  d: { count: 100, opens: "c", goals: ["behind.c == 0"] },
});

export async function* locks() {
  for (const shape of Object.keys(SHAPES)) {
    for (const [what, spent] of [
      ["one lock", []],
      ["one spent key", ["red"]],
    ]) {
      const timed = (map) => () => 1000 * seconds(() => pick(map, SOUND));
      const maps = [10_000, 1000].map((rooms) => mapOf(shape, rooms, { lock: "red" }, spent));
      const [ours, peer] = await alternate(15, maps.map(timed));
      yield row(`${shape} with ${what}: 10,000 rooms against 1,000`, "ms", {
        ours,
        peer,
        ratio: ours / peer,
        atMost: 15,
      });
    }
    const ours = seconds(() => pick(mapOf(shape, 2000), CHAINED));
    yield row(`${shape} of 2,000 rooms, with four chained roles of 100 rooms`, "s", { ours, atMost: 10 });
  }
}
