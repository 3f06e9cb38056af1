import { jsonLines, workshop } from "./workshop.js";

/**
 * A map with two candidates: a dead end one hop from the start, and a room three hops away on a ring. Depth prefers
 * the second and `leaf` the first. The one named by `good` has `values.good`; `tag` tells maps apart.
 */
export function choice(good, tag, rooms = 8) {
  const ring = Array.from({ length: rooms - 1 }, (_, id) => id);
  const far = (rooms - 1) >> 1;
  const values = (id) => ({
    tag,
    good: +(id === { leaf: rooms - 1, far }[good]),
    open: +(id === far || id === rooms - 1),
  });
  return {
    start: 0,
    rooms: [...ring, rooms - 1].map((id) => ({ id, values: values(id) })),
    corridors: [...ring.map((id) => ({ from: id, to: (id + 1) % ring.length })), { from: 0, to: rooms - 1 }],
  };
}

/** A study of such maps, whose baseline picks by depth alone. */
export function choiceStudy(maps, more) {
  const bucket = { name: "all", minRooms: 0, rule: ["values.open == 1"], weights: { depthShare: 1 } };
  const shop = workshop({ "m.jsonl": jsonLines(maps), "p.json": { version: 1, buckets: [bucket] } });
  return {
    source: { files: shop.path("m.jsonl") },
    baseline: shop.path("p.json"),
    goals: ["values.good == 1"],
    ...more,
  };
}

export const many = (count, make) => Array.from({ length: count }, (_, at) => make(at));
