import type { Areas } from "../dungeon/areas.ts";
import { explore, flood } from "../dungeon/areas.ts";
import type { Doorway, Facing } from "../dungeon/doorway.ts";
import { FACINGS, positionsOf } from "../dungeon/doorway.ts";
import type { Cell, Gate } from "../dungeon/dungeon.ts";
import { cellAt, type Floor, stepsAround } from "../dungeon/floor.ts";
import { NO_KEYS } from "../dungeon/layout.ts";
import { withoutRepeats } from "../dungeon/openings.ts";
import { isShut } from "../dungeon/paint.ts";
import type { Survey } from "./survey.ts";

export interface Sealing {
  sealed: Set<Doorway>;
  /** The secret doors that lead in from outside, each cell with the way in. They are walled up too. */
  secretDoors: (Cell & { facing: Facing })[];
  /** The trusted links that the game must drop, each from the room outside. */
  links: { from: number; to: number }[];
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
  const entrance = map.entranceOf(final);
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
  // A lock counts as a way round only if its key can be had without coming this way.
  const { reached: outside } = explore(dungeon, areas, { secrets: true, walled: (_, to) => inside.has(to) });
  const isBehind = (area: number) =>
    inside.has(area) ||
    (!outside[area] && holdsSomething(flood(areas, area, (next) => next === final || neverOpens(next))));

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
    (floor && outside[area] && canBeWalled(areas, area) ? cells : []).flatMap((here) => {
      const side = stepsAround(floor as Floor).findIndex((step) => inside.has(areas.at(here + step) ?? -1));
      return side < 0 ? [] : { ...cellAt(floor as Floor, here), facing: FACINGS[side] };
    }),
  );
  const isEntrance = (from: number, to: number) => !entrance && to === final && from === map.routes.parent[final];
  const links = withoutRepeats([...layout.links, ...layout.shutLinks.map((link) => link.rooms)])
    .flatMap(([a, b]) => [
      { from: a, to: b },
      { from: b, to: a },
    ])
    .filter(({ from, to }) => inside.has(to) && !isBehind(from) && !isEntrance(from, to))
    .sort((a, b) => a.from - b.from || a.to - b.to);
  return { sealed, secretDoors, links };
}

/**
 * What sealing a final room comes to for a walker, as `explore` takes it: the room is entered from its parent alone, and
 * left only for what it guards. It is on the areas in which every lock is shut, and never opens more than `seal` does.
 */
export function wallsOf(map: Survey, final: number): (from: number, to: number) => boolean {
  const { dungeon, layout, routes, gating, shutAreas: areas } = map;
  const { neighbours, gates } = areas;
  const entrance = map.entranceOf(final);
  // With no doorway it is entered through an opening or a link, which may have a lock.
  const ways =
    entrance && layout.floor
      ? positionsOf(entrance, layout.floor).map(areas.at)
      : neighbours[final].filter((area) => neighbours[area].includes(routes.parent[final]) && !gates.get(area)?.secret);
  let outside: Set<number> | undefined;
  const isGuarded = (area: number) => {
    if (map.guards[final] === 0) return false;
    outside ??= flood(
      areas,
      dungeon.start,
      (own) => own === final || (gates.has(own) && isShut(gates.get(own) as Gate, gating?.keys ?? NO_KEYS)),
    );
    return !outside.has(area);
  };
  return (from, to) => (to === final ? !ways.includes(from) : from === final && !ways.includes(to) && !isGuarded(to));
}

/** Whether every room can still be reached, keys and all. A way round the final room may be locked, with the key on the far side. */
export function staysSolvable(map: Survey, final: number): boolean {
  const { reached } = explore(map.dungeon, map.shutAreas, { walled: wallsOf(map, final) });
  return map.routes.order.every((room) => reached[room] === 1);
}
