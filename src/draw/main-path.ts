import { cellAt, NONE, pairKey, positionOf, stepsAround } from "../core/base/dungeon.ts";
import { type Grid, nodeIn, SOLID } from "../core/layout/grid.ts";
import type { Doorway } from "../core/layout/wiring.ts";
import { entrancesOf } from "../core/survey/entrances.ts";
import type { Survey } from "../core/survey/survey.ts";
import { centreOf } from "./geometry.ts";
import type { Ground, Point } from "./ground.ts";

/** The line from the start to the final room. It keeps to the floor, and cuts straight across rectangular rooms. */
export function mainPathLine(map: Survey, final: number, ground: Ground): Point[] {
  const { layout, routes } = map;
  const { grid, junctionOf } = layout;
  const ownerOf = (here: number) => (grid.cells[here] === SOLID ? NONE : junctionOf[nodeIn(grid.cells[here])]);
  const backwards: Point[][] = [];
  for (let room = final; routes.parent[room] >= 0; room = routes.parent[room]) {
    const parent = routes.parent[room];
    const entrance: Doorway | undefined = layout.doorways[entrancesOf(map)[room]];
    if (!entrance && !grid.opened.has(pairKey(room, parent))) {
      backwards.push(ground.link(room, parent));
      continue;
    }
    const [from, to] = [room, parent].map((own) => centreOf(ground.rooms[own].label));
    const [first, last] = [from, to].map(({ x, y }) => positionOf(grid, Math.floor(x), Math.floor(y)));
    const over =
      (...owners: number[]) =>
      (here: number) =>
        owners.includes(ownerOf(here));
    const cells = entrance
      ? [
          ...trail(grid, first, entrance.position + entrance.inward, over(room)),
          ...trail(grid, entrance.position, last, over(entrance.passage, parent)),
        ]
      : trail(grid, first, last, over(room, parent));
    const owners = cells.map(ownerOf);
    const matters = (at: number) =>
      owners[at] >= layout.graph.rooms ||
      grid.shapes.has(owners[at]) ||
      [at - 1, at + 1].some((next) => (owners[next] ?? owners[at]) !== owners[at]);
    backwards.push([from, ...cells.filter((_, at) => matters(at)).map((here) => ground.place(cellAt(grid, here))), to]);
  }
  return backwards.flat().reverse();
}

/** A shortest way between two positions, over the cells that are allowed. */
function trail(grid: Grid, from: number, to: number, isAllowed: (here: number) => boolean): number[] {
  const onward = new Map<number, number | undefined>([[to, undefined]]);
  for (const here of onward.keys()) {
    if (here === from) break;
    for (const next of stepsAround(grid.width).map((step) => here + step)) {
      if (isAllowed(next) && !onward.has(next)) onward.set(next, here);
    }
  }
  const way: number[] = [];
  for (let here: number | undefined = from; here !== undefined; here = onward.get(here)) way.push(here);
  return way;
}
