import { opposite, SIDES } from "./thin-maps.js";

// A player who walks from cell to cell over edges. It reads a map as the manual describes it, and shares no code with the core.

export const nameOf = ({ x, y, z = 0 }) => `${x} ${y} ${z}`;
const cellNamed = (name) => Object.fromEntries(name.split(" ").map((value, at) => ["xyz"[at], Number(value)]));
const stepFrom = (name, side) => {
  const { x, y, z } = cellNamed(name);
  return nameOf({ x: x + SIDES[side][0], y: y + SIDES[side][1], z });
};
const edgeBetween = (one, other) => [one, other].sort().join("|");
export const edgeAt = (cell, side) => edgeBetween(nameOf(cell), stepFrom(nameOf(cell), side));

/** The cells of a door, a wall or a doorway, from its north-west one. */
const runOf = ({ x, y, z, width = 1 }, side) =>
  Array.from({ length: width }, (_, at) => (SIDES[side][0] === 0 ? { x: x + at, y, z } : { x, y: y + at, z }));

export const edgesOf = (entry, side = entry.side) => runOf(entry, side).map((cell) => edgeAt(cell, side));

const LETTERS = { N: "north", E: "east", S: "south", W: "west" };

/** Screens as rooms, with a door where two open toward each other. */
function screensAsRooms({ screens, ...map }) {
  const cells = screens.flatMap((row, y) => row.flatMap((sides, x) => (sides ? { x, y, sides } : [])));
  const sockets = cells.flatMap(({ x, y, sides }) => [...sides].map((letter) => ({ x, y, side: LETTERS[letter] })));
  const doors = sockets.filter((one) =>
    sockets.some((other) => other !== one && edgesOf(other)[0] === edgesOf(one)[0]),
  );
  return { ...map, rooms: cells.map(({ x, y }, id) => ({ id, x, y, width: 1, height: 1 })), doors, sockets };
}

export class EdgeWorld {
  /** By cell: its room or prefab, or CORRIDOR. */
  owners = new Map();
  /** By cell: where stairs lead from there. */
  stairs = new Map();
  /** By edge: the map's doors there. */
  doors = new Map();

  constructor(given, level) {
    const map = given.screens ? screensAsRooms(given) : given;
    Object.assign(this, { map, level, walls: new Set((map.walls ?? []).flatMap((wall) => edgesOf(wall))) });
    for (const [z, rows] of (map.layers ?? (map.tiles ? [map.tiles] : [])).entries())
      for (const [y, row] of rows.entries())
        for (const [x, tile] of [...row].entries()) if (tile !== "#") this.owners.set(nameOf({ x, y, z }), CORRIDOR);
    for (const room of map.rooms) this.#addRoom(room);
    for (const { from, to } of map.corridors ?? []) this.#addStairs(nameOf(from), nameOf(to));
    for (const door of map.doors ?? [])
      for (const edge of edgesOf(door)) this.doors.set(edge, { ...door, ...this.doors.get(edge), ...door });
    const doorways = (state) => level.doorways.filter(state).flatMap((doorway) => edgesOf(doorway, doorway.facing));
    this.sealed = new Set(doorways(({ state }) => state === "sealed"));
    this.doorways = new Set(doorways(() => true));
    this.entrance = new Set(doorways(({ entrance }) => entrance));
    this.dropped = new Set(
      level.links.flatMap(({ state, cells = [] }) =>
        cells.flatMap((cell, at) => (state === "sealed" ? `${nameOf(cell)}>${nameOf(cells[at ^ 1])}` : [])),
      ),
    );
    this.locks = new Map();
    for (const doorway of level.doorways)
      for (const edge of doorway.needs ? edgesOf(doorway, doorway.facing) : []) this.locks.set(edge, doorway.needs);
  }

  #addRoom(room) {
    const { z = 0, storeys = 1 } = room;
    for (const { x, y, width, height } of room.parts ?? [room]) {
      for (let at = 0; at < width * height * storeys; at++) {
        const cell = {
          x: x + (at % width),
          y: y + (Math.floor(at / width) % height),
          z: z + Math.floor(at / width / height),
        };
        this.owners.set(nameOf(cell), room);
        if (cell.z > z) this.#addStairs(nameOf(cell), nameOf({ ...cell, z: cell.z - 1 }));
      }
    }
  }

  #addStairs(one, other) {
    this.stairs.set(one, [...(this.stairs.get(one) ?? []), other]);
    this.stairs.set(other, [...(this.stairs.get(other) ?? []), one]);
  }

  /** Whether the generator left an edge open. Without listed doors, the level's doorways say where they are. */
  isOpenAsGenerated(one, other) {
    const edge = edgeBetween(one, other);
    if (!this.owners.has(one) || !this.owners.has(other) || this.walls.has(edge)) return false;
    return this.owners.get(one) === this.owners.get(other) || (this.map.doors ? this.doors : this.doorways).has(edge);
  }

  /** Each edge of the floor, with the cells on its two sides. */
  edges() {
    const all = new Map();
    for (const cell of this.owners.keys())
      for (const side in SIDES) all.set(edgeBetween(cell, stepFrom(cell, side)), [cell, stepFrom(cell, side)]);
    return all;
  }

  #mayStep(cell, side, { keys, secrets, shut, isSealed = true }) {
    const next = stepFrom(cell, side);
    const edge = edgeBetween(cell, next);
    if (!this.isOpenAsGenerated(cell, next) || (isSealed && this.sealed.has(edge)) || shut?.has(edge)) return false;
    const { lock, type, oneWay } = this.doors.get(edge) ?? {};
    if ((type === "secret" && !secrets) || oneWay === opposite(side)) return false;
    return !keys || [...(lock ? [lock] : []), ...(this.locks.get(edge) ?? [])].every((key) => keys.has(key));
  }

  #stairsFrom(cell, { isSealed = true }) {
    return (this.stairs.get(cell) ?? []).filter((next) => !isSealed || !this.dropped.has(`${cell}>${next}`));
  }

  /** By cell: the steps to it. Without `keys` every lock opens. `blocked` cells are not entered. */
  stepsFrom(first, how = {}) {
    const steps = new Map([[first, 0]]);
    const may = (cell, side) => this.#mayStep(cell, side, how);
    for (const [cell, taken] of steps) {
      const straight = Object.keys(SIDES).filter((side) => may(cell, side));
      // A diagonal step passes a corner at which no wall or door ends.
      const diagonal = (this.map.diagonals ? straight : []).flatMap((one) =>
        straight
          .filter((other) => SIDES[one][0] !== 0 && SIDES[other][0] === 0)
          .filter((other) => may(stepFrom(cell, one), other) && may(stepFrom(cell, other), one))
          .map((other) => [stepFrom(cell, one), stepFrom(cell, other), stepFrom(stepFrom(cell, one), other)])
          .filter((passed) => passed.every((next) => this.owners.get(next) === this.owners.get(cell)))
          .map((passed) => passed[2]),
      );
      for (const next of [...straight.map((side) => stepFrom(cell, side)), ...diagonal, ...this.#stairsFrom(cell, how)])
        if (!steps.has(next) && !how.blocked?.has(next)) steps.set(next, taken + 1);
    }
    return steps;
  }

  /** The cells that a player gets to who picks up each key on the way. */
  play(how = {}) {
    const keys = new Set();
    const start = nameOf(this.level.rooms.find(({ role }) => role === "start").spot);
    for (;;) {
      const reached = this.stepsFrom(start, { ...how, keys });
      const before = keys.size;
      for (const cell of reached.keys()) {
        const { id, keys: own = [] } = this.owners.get(cell);
        for (const key of own) keys.add(key);
        if (this.level.roles.key?.includes(id)) keys.add("key");
      }
      if (keys.size === before) return reached;
    }
  }

  /** The ids of the rooms and prefabs in which some cells lie. */
  idsIn(reached) {
    return new Set([...reached.keys()].map((cell) => this.owners.get(cell).id));
  }

  /** Whether no wall stands on the straight line between two cells' middles. Undefined if the line meets a corner. */
  sees(from, to) {
    const [a, b] = [from, to].map(cellNamed);
    if (a.z !== b.z) return false;
    const parts = 4 * (Math.abs(b.x - a.x) || 1) * (Math.abs(b.y - a.y) || 1);
    let cell = from;
    for (let part = 0.5; part < parts; part++) {
      const [x, y] = ["x", "y"].map((axis) => Math.round(a[axis] + ((b[axis] - a[axis]) * part) / parts) + 0);
      const next = nameOf({ x, y, z: a.z });
      if (next === cell) continue;
      const side = Object.keys(SIDES).find((each) => stepFrom(cell, each) === next);
      if (!side) return undefined;
      const edge = edgeBetween(cell, next);
      if (!this.isOpenAsGenerated(cell, next) || this.sealed.has(edge) || this.doors.get(edge)?.type === "secret")
        return false;
      cell = next;
    }
    return true;
  }
}

const CORRIDOR = { id: null };

/** The cells that a level's own walls, doorways and edits let a player get to, with every door open and the map's stairs. */
export function reachedByWalls(world) {
  const { level, owners, stairs } = world;
  const floor = new Set(owners.keys());
  for (const edit of level.edits) if (!edit.side) floor[edit.to === "floor" ? "add" : "delete"](nameOf(edit));
  const walls = new Set(level.walls.flatMap((wall) => edgesOf(wall)));
  const reached = new Set([nameOf(level.rooms.find(({ role }) => role === "start").spot)]);
  for (const cell of reached) {
    for (const side in SIDES)
      if (!walls.has(edgeBetween(cell, stepFrom(cell, side)))) reached.add(stepFrom(cell, side));
    for (const next of stairs.get(cell) ?? []) reached.add(next);
    if (!floor.has(cell)) throw new Error(`no wall keeps the player from ${cell}, which is no floor`);
  }
  return reached;
}
