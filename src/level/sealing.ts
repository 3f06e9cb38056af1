import type { Areas } from "../dungeon/areas.ts";
import type { Cell } from "../dungeon/dungeon.ts";
import { cellAt, type Floor, stepsAround } from "../dungeon/floor.ts";
import type { Doorway, Facing } from "../dungeon/layout.ts";
import { FACINGS } from "../dungeon/layout.ts";
import type { Survey } from "./survey.ts";

export interface Sealing {
  sealed: Set<Doorway>;
  /** The secret doors that lead in from outside, each cell with the way in. They are walled up too. */
  secretDoors: (Cell & { facing: Facing })[];
}

/** The areas that can be reached from `origin` without entering a `barred` one. */
function flood({ neighbours }: Areas, origin: number, barred: (area: number) => boolean): Set<number> {
  const reached = new Set([origin]);
  for (const area of reached) for (const next of neighbours[area]) if (!barred(next)) reached.add(next);
  return reached;
}

/** Sealing a secret door that joins more than two areas would part the others. */
export const canBeWalled = ({ neighbours }: Areas, gate: number): boolean => neighbours[gate].length <= 2;

/**
 * What is walled up so that the entrance is the only way into the final room. What lies behind the room alone, such as
 * stairs or a secret closet, is left as it is.
 */
export function seal(map: Survey, final: number): Sealing {
  const { dungeon, layout, areas, gating } = map;
  const { neighbours, gates, exits } = areas;
  const rooms = dungeon.rooms.length;
  const entrance = map.entrances[final];
  const neverOpens = (area: number) => {
    const lock = gates.get(area)?.lock;
    return lock !== undefined && !gating?.secretKeys.has(lock);
  };
  const holdsSomething = (some: Set<number>) => [...some].some((area) => area < rooms || exits.has(area));

  // What can plainly be reached only through the final room must stay so, even where a secret door leads there too.
  const plainlyOutside = flood(areas, dungeon.start, (area) => area === final || gates.has(area));
  const inside = new Set([final]);
  for (const next of neighbours[final]) {
    if (plainlyOutside.has(next) || gates.has(next) || inside.has(next)) continue;
    const behind = flood(areas, next, (area) => area === final || gates.has(area));
    if (holdsSomething(behind)) for (const area of behind) inside.add(area);
  }
  const outside =
    gates.size === 0 ? plainlyOutside : flood(areas, dungeon.start, (area) => inside.has(area) || neverOpens(area));
  const isBehind = (area: number) =>
    inside.has(area) ||
    (!outside.has(area) && holdsSomething(flood(areas, area, (next) => next === final || neverOpens(next))));

  const own = layout.doorways.filter(({ room }) => room === final);
  const sealed = new Set(
    own.filter(
      (doorway) => doorway !== entrance && doorway.sound && !doorway.thoroughfare && !isBehind(rooms + doorway.passage),
    ),
  );
  // So is the far end of a passage that then leads nowhere.
  const leadsNowhere = (area: number) =>
    neighbours[area].length <= 2 && !exits.has(area) && !neighbours[area].some((next) => gates.has(next));
  const deadEnds = new Set(
    [...sealed].map(({ passage }) => passage).filter((passage) => leadsNowhere(rooms + passage)),
  );
  for (const doorway of own) if (!sealed.has(doorway)) deadEnds.delete(doorway.passage);
  for (const doorway of layout.doorways) if (doorway.sound && deadEnds.has(doorway.passage)) sealed.add(doorway);

  const { floor } = layout;
  const secretDoors = [...gates].flatMap(([area, { cells }]) =>
    (floor && outside.has(area) && canBeWalled(areas, area) ? cells : []).flatMap((here) => {
      const side = stepsAround(floor as Floor).findIndex((step) => inside.has(areas.at(here + step) ?? -1));
      return side < 0 ? [] : { ...cellAt(floor as Floor, here), facing: FACINGS[side] };
    }),
  );
  return { sealed, secretDoors };
}
