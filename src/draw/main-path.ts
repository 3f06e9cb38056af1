import { pairKey } from "../core/base/dungeon.ts";
import { cellAt, positionOf, stepsTaken } from "../core/base/geometry.ts";
import { NONE } from "../core/base/numbers.ts";
import { climbsOn } from "../core/facts/jumps.ts";
import { mainPathTo } from "../core/facts/relations.ts";
import type { Doorway } from "../core/layout/doorway.ts";
import { nodeAt, nodeIn, SOLID } from "../core/layout/grid.ts";
import { gapsOf, isOneWay, type Layout, linksOf, widestPartOf } from "../core/layout/layout.ts";
import { mayStep } from "../core/layout/one-way.ts";
import { entrancesOf } from "../core/survey/entrances.ts";
import type { Survey } from "../core/survey/survey.ts";
import { lineOf } from "./features.ts";
import type { Vec2 } from "./geometry.ts";
import { centreOf } from "./geometry.ts";
import type { PictureLayout } from "./picture-layout.ts";
import { pointOf } from "./picture-layout.ts";
import { areApart } from "./storey-panels.ts";

export interface PathVertex extends Vec2 {
  /** The path leaves the floor to get here, by stairs or a teleporter. */
  isJump?: boolean;
  /** The vertex before lies on another panel, so no line leads here. */
  isApart?: boolean;
}

/** The line from the start to the final room. It keeps to the floor, and cuts straight across rectangular rooms. */
export const mainPathLine = (map: Survey, final: number, picture: PictureLayout): PathVertex[] =>
  mainPathTo(map, final)
    .slice(1)
    .flatMap((room) => lineInto(map, room, picture))
    .map((vertex, at, line) =>
      at > 0 && areApart(picture.panels, line[at - 1], vertex) ? { ...vertex, isJump: true, isApart: true } : vertex,
    );

/** The line from the middle of a room's parent to the middle of the room. */
function lineInto(map: Survey, room: number, picture: PictureLayout): PathVertex[] {
  const { layout, routes } = map;
  const { grid, graph, junctionOf } = layout;
  const parent = routes.parent[room];
  const entrance = layout.doorways[entrancesOf(map)[room]] as Doorway | undefined;
  const [from, to] = [parent, room].map((end) => centreOf(picture.rooms[end].labels[0]));
  const link = !entrance && !grid.opened.has(pairKey(room, parent)) && linkInto(layout, parent, room);
  if (link) {
    if (link.cells.length === 0) return picture.link(parent, room);
    const [near, far] = link.one === parent ? lineOf(map, link, picture) : lineOf(map, link, picture).reverse();
    return [from, near, { ...far, isJump: true }, to];
  }
  const ownerOf = (here: number) => (grid.cells[here] === SOLID ? NONE : junctionOf[nodeIn(grid.cells[here])]);
  const over =
    (...owners: number[]) =>
    (here: number) =>
      owners.includes(ownerOf(here));
  const middleOf = (end: number) => {
    const { x, y } = centreOf(widestPartOf(layout, end));
    return positionOf(grid, Math.floor(x), Math.floor(y));
  };
  const [first, last] = [parent, room].map(middleOf);
  const jumps = jumpsOver(layout, middleOf);
  const cells = entrance
    ? [
        ...trail(layout, jumps, first, entrance.position, over(entrance.passage, parent)),
        ...trail(layout, jumps, entrance.position + entrance.inward, last, over(room)),
      ]
    : trail(layout, jumps, first, last, over(room, parent, ...gapsOf(layout, room).map((way) => junctionOf[way])));
  const owners = cells.map(ownerOf);
  const isJump = (at: number) => jumps.get(cells[at])?.includes(cells[at - 1]);
  const matters = (at: number) =>
    owners[at] >= graph.rooms ||
    grid.shapes.has(owners[at]) ||
    isJump(at) ||
    isJump(at + 1) ||
    [at - 1, at + 1].some((next) => (owners[next] ?? owners[at]) !== owners[at]);
  const points = cells.flatMap((here, at) =>
    matters(at) ? { ...pointOf(picture, cellAt(grid, here)), ...(isJump(at) && { isJump: true }) } : [],
  );
  return [from, ...points, to];
}

const linkInto = (layout: Layout, from: number, to: number) =>
  linksOf(layout, to).find(
    ({ one, other, node }) =>
      layout.graph.shut[node] === 0 && (one === from || (other === from && !isOneWay(layout, node))),
  );

/** By position: where the links in corridors, and the climbs in tall rooms, that end there begin. */
function jumpsOver(layout: Layout, middleOf: (room: number) => number): Map<number, number[]> {
  const jumps = climbsOn(layout);
  for (const { one, other, node, cells } of layout.passageLinks) {
    if (layout.graph.shut[node] === 1) continue;
    const [from, to] =
      cells.length === 2
        ? cells
        : [one, other].map((end) => (nodeAt(layout.grid, cells[0]) === end ? cells[0] : middleOf(end)));
    jumps.set(to, [...(jumps.get(to) ?? []), from]);
    if (!isOneWay(layout, node)) jumps.set(from, [...(jumps.get(from) ?? []), to]);
  }
  return jumps;
}

/** A shortest way between two positions, over the cells that are allowed. */
function trail(
  { grid, dungeon }: Layout,
  jumps: Map<number, number[]>,
  from: number,
  to: number,
  isAllowed: (here: number) => boolean,
): number[] {
  const steps = stepsTaken(grid.width, dungeon.diagonals);
  const onward = new Map<number, number | undefined>([[to, undefined]]);
  for (const here of onward.keys()) {
    if (here === from) break;
    const before = steps.map((step) => here + step).filter((next) => mayStep(grid, next, here));
    for (const next of before.concat(jumps.get(here) ?? []))
      if (isAllowed(next) && !onward.has(next)) onward.set(next, here);
  }
  const way: number[] = [];
  for (let here: number | undefined = from; here !== undefined; here = onward.get(here)) way.push(here);
  return way;
}
