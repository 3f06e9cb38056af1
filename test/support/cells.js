// The definitions again, slowly and on bare cells, sharing no code with the product.

/** Making the same short texts and lists anew would take most of the property tests' time. No caller may change a result. */
export function remembered(compute) {
  const known = new Map();
  return (given) => known.get(given) ?? known.set(given, compute(given)).get(given);
}

const keysByRow = new Map();

export function key(x, y) {
  const row = keysByRow.get(y) ?? keysByRow.set(y, new Map()).get(y);
  return row.get(x) ?? row.set(x, `${x},${y}`).get(x);
}

export const parse = remembered((cell) => cell.split(",").map(Number));
export const around = remembered((cell) => {
  const [x, y] = parse(cell);
  return [key(x, y - 1), key(x + 1, y), key(x, y + 1), key(x - 1, y)];
});

export function cellsIn({ x, y, width, height }) {
  const cells = [];
  for (let row = y; row < y + height; row++)
    for (let column = x; column < x + width; column++) cells.push(key(column, row));
  return cells;
}

export const doorwayCells = ({ x, y, width, facing }) =>
  cellsIn(facing === "north" || facing === "south" ? { x, y, width, height: 1 } : { x, y, width: 1, height: width });

export class Cells {
  constructor(map) {
    this.map = map;
    this.roomAt = new Map(map.rooms.flatMap((room) => cellsIn(room).map((cell) => [cell, room.id])));
    const segments = map.corridors.flatMap((corridor) => corridor.segments.map((segment) => new Set(cellsIn(segment))));
    this.floor = new Set([...this.roomAt.keys(), ...segments.flatMap((cells) => [...cells])]);
    // Rooms that touch have a thin wall between them, unless a segment crosses it.
    this.opened = new Set();
    for (const cells of segments) {
      for (const cell of cells) {
        if (!this.roomAt.has(cell)) continue;
        for (const next of around(cell)) if (cells.has(next)) this.opened.add(this.#pair(cell, next));
      }
    }
  }

  #pair(a, b) {
    const from = this.roomAt.get(a);
    const to = this.roomAt.get(b);
    return from === undefined || to === undefined || from === to ? "free" : `${from} ${to}`;
  }

  /** The steps to each cell that can be reached from `origins` without entering a `walled` one. */
  steps(origins, walled = () => false) {
    const steps = new Map(origins.map((cell) => [cell, 0]));
    for (const [cell, taken] of steps) {
      for (const next of around(cell)) {
        if (steps.has(next) || !this.floor.has(next) || walled(next, cell)) continue;
        const pair = this.#pair(cell, next);
        if (pair === "free" || this.opened.has(pair)) steps.set(next, taken + 1);
      }
    }
    return steps;
  }

  get centre() {
    const { x, y, width, height } = this.map.rooms.find(({ id }) => id === this.map.start);
    return key(x + Math.floor(width / 2), y + Math.floor(height / 2));
  }

  #roomsAmong(steps) {
    return this.map.rooms.filter(({ x, y }) => steps.has(key(x, y))).map(({ id }) => id);
  }

  #reachableWith = remembered((wallsText) => {
    const walled = new Set(wallsText.split(" "));
    return this.#roomsAmong(this.steps([this.centre], (cell) => walled.has(cell)));
  });

  reachable(walls = []) {
    return this.#reachableWith(walls.join(" "));
  }

  neighbours(room) {
    const leavesAnother = (_, from) => this.roomAt.has(from) && this.roomAt.get(from) !== room.id;
    const touched = new Set([...this.steps(cellsIn(room), leavesAnother).keys()].map((cell) => this.roomAt.get(cell)));
    return this.map.rooms.map(({ id }) => id).filter((id) => id !== room.id && touched.has(id));
  }

  doorways() {
    const found = [];
    for (const { id, x, y, width, height } of this.map.rooms) {
      const sides = [
        ["south", x, y - 1, 1, 0, width],
        ["north", x, y + height, 1, 0, width],
        ["east", x - 1, y, 0, 1, height],
        ["west", x + width, y, 0, 1, height],
      ];
      for (const [facing, west, north, east, south, length] of sides) {
        const cell = (at) => key(west + east * at, north + south * at);
        const open = (at) => at >= 0 && at < length && this.floor.has(cell(at)) && !this.roomAt.has(cell(at));
        for (let at = 0; at < length; at++) {
          if (!open(at) || open(at - 1)) continue;
          let end = at;
          while (open(end)) end++;
          const sound = !this.floor.has(cell(at - 1)) && !this.floor.has(cell(end));
          found.push({ room: id, x: west + east * at, y: north + south * at, width: end - at, facing, sound });
        }
      }
    }
    return found;
  }
}

export const inAnyOrder = (doorways) =>
  doorways.map(({ room, x, y, width, facing, sound }) => [room, x, y, width, facing, sound].join(" ")).sort();
