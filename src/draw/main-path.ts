import { centreOf } from "../dungeon/entrances.ts";
import { cellAt, type Floor, passageCell, positionOf, roomAt, roomCell, stepsAround } from "../dungeon/floor.ts";
import type { Survey } from "../level/survey.ts";
import type { Ground, Point } from "./ground.ts";

/** The line from the start to the final room. It keeps to the floor, and cuts straight across rectangular rooms. */
export function mainPathLine(map: Survey, final: number, ground: Ground): Point[] {
  const { layout, routes } = map;
  const { floor } = layout;
  const backwards: Point[][] = [];
  for (let room = final; routes.parent[room] >= 0; room = routes.parent[room]) {
    const [parent, entrance] = [routes.parent[room], map.entranceOf(room)];
    const opens = (pair: number[]) => pair.includes(room) && pair.includes(parent);
    if (!floor || !(entrance || floor.openings.some(opens))) {
      backwards.push(ground.link(room, parent));
      continue;
    }
    const [from, to] = [room, parent].map((own) => centreOf(ground.rooms[own].label));
    const [first, last] = [from, to].map(({ x, y }) => positionOf(floor, Math.floor(x), Math.floor(y)));
    const cells = entrance
      ? [
          ...trail(floor, first, entrance.inside, [roomCell(room)]),
          ...trail(floor, positionOf(floor, entrance.x, entrance.y), last, [
            passageCell(entrance.passage),
            roomCell(parent),
          ]),
        ]
      : trail(floor, first, last, [roomCell(room), roomCell(parent)]);
    const owners = cells.map((here) => floor.cells[here]);
    const matters = (at: number) =>
      owners[at] < 0 ||
      floor.shapes.has(roomAt(owners[at])) ||
      [at - 1, at + 1].some((next) => (owners[next] ?? owners[at]) !== owners[at]);
    backwards.push([
      from,
      ...cells.filter((_, at) => matters(at)).map((here) => ground.place(cellAt(floor, here))),
      to,
    ]);
  }
  return backwards.flat().reverse();
}

/** A shortest way between two positions, over the cells of these owners. */
function trail(floor: Floor, from: number, to: number, owners: number[]): number[] {
  const { cells } = floor;
  const onward = new Map<number, number | undefined>([[to, undefined]]);
  for (const here of onward.keys()) {
    if (here === from) break;
    for (const next of stepsAround(floor).map((step) => here + step)) {
      if (owners.includes(cells[next]) && !onward.has(next)) onward.set(next, here);
    }
  }
  const way: number[] = [];
  for (let here: number | undefined = from; here !== undefined; here = onward.get(here)) way.push(here);
  return way;
}
