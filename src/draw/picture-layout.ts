import { type Cell, positionOf, type Rect, rectanglesOf } from "../core/base/geometry.ts";
import { pathLengths } from "../core/facts/simple-facts.ts";
import { type Grid, isShutGate, roomCell, SOLID } from "../core/layout/grid.ts";
import { largestSquare } from "../core/layout/shapes.ts";
import { sortedWholes } from "../core/runtime.ts";
import type { Survey } from "../core/survey/survey.ts";
import { boundingBox, centreOf } from "./geometry.ts";

export interface Vec2 {
  x: number;
  y: number;
}

/** Where things lie in a picture of a map, in the picture's cells. */
export interface PictureLayout {
  /** Each room's floor, and the box that takes its label. */
  rooms: { floor: Rect[]; label: Rect }[];
  passages: Rect[];
  /** From the first room to the second, for two that are linked on trust. */
  link(a: number, b: number): Vec2[];
  /** The middle of one of the map's cells. */
  place(cell: Cell): Vec2;
}

const middleOf = ({ x, y }: Cell): Vec2 => ({ x: x + 0.5, y: y + 0.5 });

export function pictureLayoutOf(map: Survey): PictureLayout {
  const { geometry, grid, boxes } = map.layout;
  if (!geometry) return withStraightLinks(treeLayout(map), []);
  const rooms = boxes.map((box, room) => {
    const shape = grid.shapes.get(room);
    return shape ? { floor: rectanglesOf(grid, shape.cells), label: largestSquare(grid, shape) } : plain(box);
  });
  const outsideRooms: number[] = [];
  for (let here = 0; here < grid.cells.length; here++)
    if (grid.cells[here] < 0 || isShutGate(grid, here)) outsideRooms.push(here);
  const passages = rectanglesOf(grid, outsideRooms);
  const screens = passages.length === 0 && grid.openings.length === 0 && map.dungeon.tiles.length === 0;
  return screens ? spreadOut(rooms, grid) : withStraightLinks(rooms, passages);
}

export const terrainOf = ({ layout: { grid, terrain } }: Survey): Rect[] =>
  rectanglesOf(
    grid,
    [...terrain.keys()].filter((here) => terrain[here] === 1 && grid.cells[here] !== SOLID),
  );

const plain = ({ x, y, width, height }: Rect) => ({ floor: [{ x, y, width, height }], label: { x, y, width, height } });

const withStraightLinks = (rooms: PictureLayout["rooms"], passages: Rect[]): PictureLayout => ({
  rooms,
  passages,
  link: (a, b) => [centreOf(rooms[a].label), centreOf(rooms[b].label)],
  place: middleOf,
});

/** Screens are enlarged until a label fits, and give up their east and south edges so that links show between them. */
function spreadOut(rooms: PictureLayout["rooms"], grid: Grid): PictureLayout {
  const sides = rooms.map(({ label }) => Math.min(label.width, label.height)).sort((a, b) => a - b);
  const scale = Math.max(Math.ceil(5 / sides[sides.length >> 1]), sides[0] === 1 ? 2 : 1);
  const spread = ({ x, y, width, height }: Rect) => ({
    x: x * scale,
    y: y * scale,
    width: width * scale - 1,
    height: height * scale - 1,
  });
  const owner = (x: number, y: number) => grid.cells[positionOf(grid, Math.floor(x / scale), Math.floor(y / scale))];
  const spreadShape = (rects: Rect[], room: number) => {
    const box = spread(boundingBox(rects));
    const cells: number[] = [];
    for (let y = box.y; y < box.y + box.height; y++) {
      for (let x = box.x; x < box.x + box.width; x++) {
        if (
          [owner(x, y), owner(x + 1, y), owner(x, y + 1), owner(x + 1, y + 1)].every(
            (label) => label === roomCell(room),
          )
        )
          cells.push(positionOf(box, x, y));
      }
    }
    return rectanglesOf(box, cells);
  };
  const spaced = rooms.map((unspaced, room) => ({
    floor: unspaced.floor.length > 1 ? spreadShape(unspaced.floor, room) : unspaced.floor.map(spread),
    label: spread(unspaced.label),
  }));
  return {
    rooms: spaced,
    passages: [],
    link: (a, b) => [centreOf(spaced[a].label), ...bridge(spaced[a].floor, spaced[b].floor), centreOf(spaced[b].label)],
    place: ({ x, y }) => middleOf({ x: x * scale, y: y * scale }),
  };
}

/** Straight across the gap of one cell between two rooms, if there is such a gap. */
function bridge(from: Rect[], to: Rect[]): Vec2[] {
  for (const a of from) {
    for (const b of to) {
      const [west, east] = [Math.max(a.x, b.x), Math.min(a.x + a.width, b.x + b.width)];
      const [north, south] = [Math.max(a.y, b.y), Math.min(a.y + a.height, b.y + b.height)];
      const [x, y] = [(west + east) / 2, (north + south) / 2];
      if (west - east === 1 && south > north)
        return (a.x < b.x ? [-1, 1] : [1, -1]).map((side) => ({ x: x + side, y }));
      if (north - south === 1 && east > west)
        return (a.y < b.y ? [-1, 1] : [1, -1]).map((side) => ({ x, y: y + side }));
    }
  }
  return [];
}

/** Depth runs east. Each room sits level with its first child, and the unreachable line up below. */
function treeLayout(map: Survey): PictureLayout["rooms"] {
  const { dungeon, routes, start } = map;
  const children = dungeon.rooms.map((): number[] => []);
  for (const room of sortedWholes(routes.order.slice(1))) children[routes.parent[room]].push(room);
  const lengths = pathLengths(map);
  const rects: Rect[] = [];
  const at = (column: number, row: number) => ({ x: 1 + column * 8, y: 1 + row * 6, width: 5, height: 4 });
  let row = 0;
  for (const open = [start]; open.length > 0; ) {
    const room = open.pop() as number;
    rects[room] = at(lengths[room], row);
    if (children[room].length === 0) row++;
    open.push(...children[room].reverse());
  }
  const columns = routes.order.reduce((most, room) => Math.max(most, lengths[room]), 4);
  let lost = 0;
  for (const room of dungeon.rooms.keys()) {
    if (!rects[room]) rects[room] = at(lost % columns, row + Math.floor(lost++ / columns));
  }
  return rects.map(plain);
}
