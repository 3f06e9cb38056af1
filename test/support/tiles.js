// The definitions for tiles with shaped rooms, secret doors and locks: slowly, and sharing no code with the product.
import { around, cellsIn, key, parse } from "./cells.js";

function spread(origin, passable) {
  const steps = new Map([[origin, 0]]);
  for (const [cell, taken] of steps)
    for (const next of around(cell)) if (!steps.has(next) && passable(next)) steps.set(next, taken + 1);
  return steps;
}

export class Tiles {
  constructor(map) {
    this.map = map;
    this.floor = new Set(
      map.tiles.flatMap((row, y) => [...row].flatMap((tile, x) => ("# ".includes(tile) ? [] : key(x, y)))),
    );
    this.doors = new Map((map.doors ?? []).map((door) => [key(door.x, door.y), door]));
    this.cellsOf = new Map(
      map.rooms.map((room) => {
        const roomFloor = new Set(cellsIn(room).filter((cell) => this.floor.has(cell)));
        const pieces = [];
        for (const cell of roomFloor)
          if (!pieces.some((piece) => piece.includes(cell)))
            pieces.push([...spread(cell, (next) => roomFloor.has(next)).keys()]);
        return [room.id, pieces.reduce((best, piece) => (piece.length > best.length ? piece : best))];
      }),
    );
    this.roomAt = new Map([...this.cellsOf].flatMap(([id, cells]) => cells.map((cell) => [cell, id])));
    this.startCell = this.centre(map.start);
    this.keys = this.explore().keys;
  }

  /** Whether a cell can be stood on, with these keys. */
  open(cell, keys = this.keys, secrets = false) {
    if (!this.floor.has(cell)) return false;
    if (!this.doors.has(cell)) return true;
    const { type, lock } = this.doors.get(cell);
    return (type !== "secret" || secrets) && (lock === undefined || keys.has(lock));
  }

  /**
   * Walks from the start again and again, until no more keys to its locks turn up. `walls` are cells, `locks` gives cells a key that
   * they need, `holders` lists further keys by room, and `without` is a key that is never picked up.
   */
  explore({ walls = [], secrets = false, locks = new Map(), holders = new Map(), without } = {}) {
    const walled = new Set(walls);
    const needed = new Set([...locks.values(), ...[...this.doors.values()].map(({ lock }) => lock)]);
    for (let keys = new Set(); ; ) {
      const passable = (cell) =>
        this.open(cell, keys, secrets) && !walled.has(cell) && (!locks.has(cell) || keys.has(locks.get(cell)));
      const steps = spread(this.startCell, passable);
      const rooms = this.map.rooms.filter(({ id }) => steps.has(this.cellsOf.get(id)[0]));
      const found = new Set(rooms.flatMap((room) => [...(room.keys ?? []), ...(holders.get(room.id) ?? [])]));
      found.delete(without);
      const exits = [...this.doors]
        .filter(([cell, { type }]) => type === "exit" && steps.has(cell))
        .map(([cell]) => cell);
      const opensMore = [...found].some((name) => !keys.has(name) && needed.has(name));
      if (!opensMore) return { rooms: rooms.map(({ id }) => id), exits, keys: found, steps };
      keys = found;
    }
  }

  centre(id) {
    const cells = this.cellsOf
      .get(id)
      .map(parse)
      .sort((a, b) => a[1] - b[1] || a[0] - b[0]);
    const [x, y] = [0, 1].map((axis) => {
      const all = cells.map((cell) => cell[axis]);
      return Math.min(...all) + Math.floor((Math.max(...all) - Math.min(...all) + 1) / 2);
    });
    const remoteness = (cell) => (cell[0] - x) ** 2 + (cell[1] - y) ** 2;
    return key(...cells.reduce((best, cell) => (remoteness(cell) < remoteness(best) ? cell : best)));
  }

  narrowSide(id) {
    const fits = (side) =>
      this.cellsOf
        .get(id)
        .map(parse)
        .some(([x, y]) => cellsIn({ x, y, width: side, height: side }).every((cell) => this.roomAt.get(cell) === id));
    let side = 1;
    while (fits(side + 1)) side++;
    return side;
  }

  doorways() {
    const found = [];
    for (const cell of this.floor) {
      const [x, y] = parse(cell);
      for (const [facing, east, south] of [
        ["north", 0, -1],
        ["east", 1, 0],
        ["south", 0, 1],
        ["west", -1, 0],
      ]) {
        const room = this.roomAt.get(key(x + east, y + south));
        const along = (at, inward = 0) =>
          key(x + at * Math.abs(south) + inward * east, y + at * Math.abs(east) + inward * south);
        const belongs = (at) =>
          this.open(along(at)) && !this.roomAt.has(along(at)) && this.roomAt.get(along(at, 1)) === room;
        if (room === undefined || !belongs(0) || belongs(-1)) continue;
        let width = 1;
        while (belongs(width)) width++;
        found.push({ room, x, y, width, facing, sound: !this.open(along(-1)) && !this.open(along(width)) });
      }
    }
    return found;
  }
}
