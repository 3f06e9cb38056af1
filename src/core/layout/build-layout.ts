import { asRead, type Dungeon, hasGeometry, type Room } from "../base/dungeon.ts";
import type { Rect } from "../base/geometry.ts";
import { NOT_YET } from "../base/numbers.ts";
import { InputError, type int, wholes } from "../runtime.ts";
import { doubleMap } from "../thin-walls/double-map.ts";
import { findDiagonals, joinDiagonally, NO_DIAGONALS } from "./diagonals.ts";
import { findGates, type Gate, isShut, joinGate } from "./gates.ts";
import { graphOf, keepToMoves, NO_NODES } from "./graph.ts";
import { graphBuilderFor, movesIn } from "./graph-builder.ts";
import { type Grid, nodesOfExits, type Shape } from "./grid.ts";
import type { Layout } from "./layout.ts";
import { linkPassages, linkRooms, wayBetween } from "./links.ts";
import { findMarks, nodesUnder, paintTerrain } from "./marks-and-terrain.ts";
import { paintGrid } from "./paint.ts";
import { markThoroughfares, mergeJunctions, noteGaps, noteMeetings } from "./passage-junctions.ts";
import { findPassages } from "./passages.ts";

const MAX_SPENT_LOCKS = 32;

/** Builds a map's grid, doorways and graph. Secret doors are walls, and so are the locks whose nodes are `lost`. Every other lock is a door. */
export function layOut(dungeon: Dungeon, lost: Set<int>): Layout {
  if (!dungeon.thinWalls) return layOutGrid(dungeon, paintGrid(dungeon), lost);
  const doubled = doubleMap(asRead(dungeon), dungeon.edits);
  return layOutGrid(doubled.dungeon, doubled.grid, lost);
}

function layOutGrid(dungeon: Dungeon, grid: Grid, lost: Set<int>): Layout {
  const rooms = dungeon.rooms.length;
  const builder = graphBuilderFor(rooms);
  const gridGates: Gate[] = grid.gated.size > 0 ? findGates(grid, builder, lost) : [];
  findPassages(grid, builder);
  for (const gate of gridGates) joinGate(grid, builder, gate);
  const steps = dungeon.diagonals ? joinDiagonally(grid, dungeon, builder) : NO_DIAGONALS;
  const links = linkPassages(dungeon, grid, builder);
  const firstOpening = builder.nodes;
  for (const opening of grid.openings) wayBetween(builder, opening.one, opening.other, false);
  const firstLink = builder.nodes;
  linkRooms(dungeon, grid, builder, links);
  const { gates } = links;
  for (const gate of gridGates) gates.push(gate);

  const marks = findMarks(grid, dungeon);
  const { nodes } = builder;
  const shut = wholes(nodes, 0);
  let gateSet = NO_NODES;
  if (gates.length > 0) gateSet = new Set();
  for (const gate of gates) gateSet.add(gate.node);
  const graph = graphOf(rooms, builder.joins, shut, gateSet);
  if (builder.oneWays.size > 0) keepToMoves(graph, movesIn(builder), gateSet);
  const layout: Layout = {
    dungeon,
    geometry: hasGeometry(dungeon),
    grid,
    boxes: boxesOf(dungeon.rooms, grid),
    doorways: builder.doorways,
    firstDoorway: builder.firstDoorway,
    graph,
    gates,
    gateSet,
    gateAt: new Map(),
    shutGates: [],
    locksOf: NO_LOCKS,
    hasHazards: graph.isDirected,
    firstPassageLink: firstOpening - links.inPassages.length,
    firstOpening,
    firstLink,
    links: links.betweenRooms,
    openLinks: links.betweenRooms,
    passageLinks: links.inPassages,
    junctionOf: wholes(nodes, 0),
    meetings: graph.beside,
    terrain: paintTerrain(grid, dungeon),
    marks: NO_NODES,
    markedNodes: nodesUnder(grid, marks),
    markedDoorways: NO_NODES,
    marked: NO_NODES,
    exits: NO_NODES,
    besideShutGate: new Set(),
    diagonals: dungeon.thinWalls ? new Map() : findDiagonals(grid, dungeon, builder.bends),
    gaps: NO_GAPS,
    unwallable: NO_NODES,
    drawbacks: NOT_YET,
    effort: { situations: 0, keySets: 0 },
  };
  const { junctionOf } = layout;
  for (let node = 0; node < nodes; node++) junctionOf[node] = node;
  if (gates.length > 0) indexGates(layout, lost);
  const hasGaps = steps.length + links.inPassages.length > 0;
  if (gates.length > 0 || hasGaps || hasLinkBetweenCells(layout)) {
    mergeJunctions(layout);
    noteMeetings(layout);
  }
  if (marks.length > 0) indexMarks(layout, marks);
  let hasMarkedWay = false;
  for (const node of layout.markedNodes) if (node >= rooms) hasMarkedWay = true;
  if (gridGates.length > 0 || hasMarkedWay) markThoroughfares(layout);
  if (hasGaps) noteGaps(layout, steps);
  return layout;
}

/** A map's layout with every lock taken for a door. */
export function openLayout(dungeon: Dungeon): Layout {
  return layOut(dungeon, NO_NODES);
}

const NO_LOCKS: Map<string, int[]> = new Map();
const NO_GAPS: Map<int, int[]> = new Map();

function indexMarks(layout: Layout, marks: int[]): void {
  const { grid, junctionOf } = layout;
  layout.marks = new Set();
  layout.marked = new Set();
  layout.exits = new Set();
  for (const here of marks) layout.marks.add(here);
  for (const node of layout.markedNodes) layout.marked.add(junctionOf[node]);
  for (const exit of nodesOfExits(grid, layout.dungeon)) layout.exits.add(junctionOf[exit]);
}

function hasLinkBetweenCells(layout: Layout): boolean {
  for (const link of layout.links) if (link.cells.length > 0) return true;
  return false;
}

/** Notes which gates are shut, and which keys they take. Refuses a map with more locks than the solver can try. */
function indexGates(layout: Layout, lost: Set<int>): void {
  const locksOf: Map<string, int[]> = new Map();
  layout.locksOf = locksOf;
  let spentLocks = 0;
  for (const gate of layout.gates) {
    const { node, lock } = gate;
    layout.gateAt.set(node, gate);
    if (isShut(gate, lost)) {
      layout.graph.shut[node] = 1;
      layout.shutGates.push(gate);
    }
    let spends = false;
    for (const key of lock.keys) {
      if (!locksOf.has(key)) locksOf.set(key, []);
      (locksOf.get(key) as int[]).push(node);
      if (layout.dungeon.spent.includes(key)) spends = true;
    }
    if (spends) spentLocks++;
  }
  if (spentLocks > MAX_SPENT_LOCKS)
    throw new InputError(`the map has ${spentLocks} locks that spend a key; the limit is ${MAX_SPENT_LOCKS}.`);
  if (spentLocks > 0) layout.hasHazards = true;
  if (layout.hasHazards && locksOf.size > MAX_SPENT_LOCKS) {
    const limit = `with one-way doors or spent keys the limit is ${MAX_SPENT_LOCKS}`;
    throw new InputError(`the map's locks need ${locksOf.size} different keys; ${limit}.`);
  }
}

function boxesOf(rooms: Room[], grid: Grid): Rect[] {
  const boxes: Rect[] = [];
  for (const room of rooms) boxes.push(room);
  for (const shaped of grid.shapes.keys()) boxes[shaped] = (grid.shapes.get(shaped) as Shape).box;
  return boxes;
}
