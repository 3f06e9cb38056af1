// A player who walks a finished level cell by cell. It shares no code with the product, and knows only the map and the level.
import { around, cellsIn, doorwayCells, key, parse, remembered } from "./cells.js";
import { SOLID, tilesByCell } from "./furnish.js";

const lower = (name) => (name === undefined ? undefined : String(name).toLowerCase());
const keysOf = (lock) => [lock ?? []].flat().map(lower).sort();
const isCell = (end) => typeof end === "object";
const COMPASS = { north: [0, -1], east: [1, 0], south: [0, 1], west: [-1, 0] };
const pairOf = (a, b) => [a, b].sort().join(" ");
const CORNERS = [
  [-1, -1],
  [-1, 1],
  [1, -1],
  [1, 1],
];

export class Solver {
  constructor(map, level, preset, marks) {
    Object.assign(this, { map, level, preset, marks });
    // A room without geometry is one place.
    this.placesOf = new Map(level.rooms.map(({ id, parts }) => [id, parts?.flatMap(cellsIn) ?? [`room ${id}`]]));
    this.roomAt = new Map([...this.placesOf].flatMap(([id, places]) => places.map((place) => [place, id])));
    const segments = (map.corridors ?? [])
      .flatMap((corridor) => corridor.segments ?? [])
      .map((segment) => new Set(cellsIn(segment)));
    const tiles = [...tilesByCell(map)];
    this.floor = new Set([
      ...this.roomAt.keys(),
      ...segments.flatMap((cells) => [...cells]),
      ...tiles.flatMap(([cell, tile]) => (SOLID.includes(tile) ? [] : cell)),
    ]);
    // Without tiles, rooms that touch have a wall between them unless a segment crosses it.
    this.crossed = new Set(
      segments.flatMap((cells) =>
        [...cells].flatMap((cell) =>
          around(cell).flatMap((next) => (cells.has(next) ? pairOf(this.roomAt.get(cell), this.roomAt.get(next)) : [])),
        ),
      ),
    );
    const doors = (map.doors ?? []).map((door) => [key(door.x, door.y), door]);
    this.gates = new Map(doors.filter(([, { type }]) => type !== "exit"));
    this.exits = doors.filter(([, { type }]) => type === "exit").map(([cell]) => cell);
    this.exits.push(...tiles.flatMap(([cell, tile]) => (tile === ">" ? cell : [])));
    this.links = (map.corridors ?? []).filter(({ segments: floor, from, to }) => !floor && from !== to);
    this.moves = [new Map(), new Map()];
    this.walls = new Set(level.doorways.filter(({ state }) => state === "sealed").flatMap(doorwayCells));
    // Where the level has tiles, the game builds those and looks at no wall or dead cell.
    const finished = tilesByCell(level);
    this.builtWalls = level.tiles ? [...this.floor].filter((cell) => SOLID.includes(finished.get(cell))) : this.walls;
    this.hasHazards = map.spent !== undefined || [...this.gates.values(), ...this.links].some(({ oneWay }) => oneWay);
    this.keyRoles = Object.entries(preset.roles ?? {}).filter(([, { opens }]) => opens);
  }

  #neighbours(place, slips) {
    if (place.startsWith("room")) return [];
    const [x, y] = parse(place);
    const room = this.roomAt.get(place);
    const isWalledOff = (next) => !this.map.tiles && room !== undefined && (this.roomAt.get(next) ?? room) !== room;
    const straight = around(place).filter(
      (next) => !isWalledOff(next) || this.crossed.has(pairOf(room, this.roomAt.get(next))),
    );
    // A room's thin wall has no gap at its end.
    const fits = (east, south) =>
      this.map.diagonals ||
      (slips && (this.map.tiles || ![key(x + east, y), key(x, y + south)].some((cell) => this.roomAt.has(cell))));
    const corners = (this.map.diagonals || slips ? CORNERS : [])
      .filter(([east, south]) => fits(east, south))
      .map(([east, south]) => key(x + east, y + south));
    const isAgainst = (next) =>
      [place, next].some((cell) => {
        const oneWay = this.gates.get(cell)?.oneWay;
        if (!oneWay) return false;
        const [east, south] = COMPASS[oneWay];
        return (parse(next)[0] - x) * east + (parse(next)[1] - y) * south < 0;
      });
    return [...straight, ...corners.filter((next) => !isWalledOff(next))].filter(
      (next) => this.floor.has(next) && !isAgainst(next),
    );
  }

  /** Each has where it leads, the name by which a level bars or locks it, its gate, and what tells that gate from others. */
  #movesFrom(place, slips = false) {
    const known = this.moves[+slips];
    if (known.has(place)) return known.get(place);
    const steps = this.#neighbours(place, slips).map((to) => ({
      to,
      name: to,
      gate: this.gates.get(to),
      id: this.#doorAt(to),
    }));
    const isHere = (end) => (isCell(end) ? key(end.x, end.y) === place : this.roomAt.get(place) === end);
    const placeOf = (end) => (isCell(end) ? key(end.x, end.y) : this.placesOf.get(end)[0]);
    const links = this.links
      .filter(({ from, to }) => isHere(from) || isHere(to))
      .flatMap((link) =>
        [[link.from, link.to], ...(link.oneWay ? [] : [[link.to, link.from]])]
          .filter(([from]) => isHere(from))
          .map(([, to]) => ({ to: placeOf(to), name: this.nameOf(link), gate: link, id: this.#linkId(link) })),
      );
    known.set(place, [...steps, ...links]);
    return known.get(place);
  }

  nameOf = ({ from, to }) =>
    pairOf(...[from, to].map((end) => (isCell(end) ? this.roomAt.get(key(end.x, end.y)) : end)));

  #linkId({ from, to, type, lock, oneWay }) {
    const ends = [from, to].map((end) => JSON.stringify(end));
    return [oneWay ? ends : ends.sort(), type, keysOf(lock), oneWay].join();
  }

  /** Cells side by side that open alike are one door. */
  #cellsOfDoor(cell) {
    const { type, lock, oneWay } = this.gates.get(cell);
    const doorCells = new Set([cell]);
    for (const part of doorCells) {
      for (const next of around(part)) {
        const other = this.gates.get(next) ?? {};
        const isInRow = oneWay && (parse(next)[0] === parse(part)[0]) === (COMPASS[oneWay][0] === 0);
        if (other.type === type && `${keysOf(other.lock)}` === `${keysOf(lock)}` && other.oneWay === oneWay && !isInRow)
          doorCells.add(next);
      }
    }
    return [...doorCells].sort();
  }

  #doorAt = (cell) => this.gates.has(cell) && this.#cellsOfDoor(cell)[0];

  /**
   * Tries every state: a place, with the keys taken and the locks that they were spent on. `built` applies the level's
   * walls, locks and keys. `shut` are cells and pairs of linked rooms that cannot be passed, `without` is a key that is
   * never picked up, and those `held` never run out, but open no lock before which the `plain` walk stood in vain.
   * It finds keys only where the walk `within` does. A play begins `from` a place, and ends in the room `goal`.
   */
  walk({ built, roleKeys = built, secrets, diagonal, held = [], shut = [], without, goal, within, plain, from } = {}) {
    const { level, map } = this;
    // A game may leave the dead cells as they are, and a player who slips between corners could then cross them.
    const barred = new Set([...shut, ...(built ? (diagonal ? this.walls : this.builtWalls) : [])]);
    const locks = new Map();
    for (const doorway of built ? level.doorways.filter(({ needs }) => needs?.every((name) => level.roles[name])) : [])
      for (const { x, y } of doorway.cells) locks.set(key(x, y), doorway.needs);
    for (const { from, to, state, needs } of built ? level.links : []) {
      if (state === "sealed") barred.add(pairOf(from, to));
      else locks.set(pairOf(from, to), needs);
    }
    const isSpent = (name) => map.spent?.includes(name);
    const keysIn = (id) =>
      [
        ...(map.rooms?.find((room) => room.id === id).keys ?? []),
        ...(roleKeys ? this.keyRoles.flatMap(([name]) => (level.roles[name].includes(id) ? name : [])) : []),
      ]
        .map(lower)
        .filter((name) => name !== without && (within?.rooms.has(id) ?? true));
    const stuck = new Set();
    for (const place of plain?.reached ?? [])
      for (const { id, gate } of this.#movesFrom(place)) if (gate?.lock && !plain.passed.has(id)) stuck.add(id);
    const finds = new Map(
      level.rooms.map(({ id }) => [id, keysIn(id).map((name, at) => (isSpent(name) ? `${name} +${id} ${at}` : name))]),
    );
    const plus = (bag, items) =>
      items.every((item) => bag.includes(item)) ? bag : [...new Set([...bag, ...items])].sort();
    const count = (bag, prefix) => bag.filter((item) => item.startsWith(prefix)).length;
    const turn = (bag, lock, id, at) => {
      if (!bag || (held.includes(lock) && (this.preset.roles?.[lock] || !stuck.has(id)))) return bag;
      if (!isSpent(lock)) return bag.includes(lock) ? bag : undefined;
      const canPay = count(bag, `${lock} +`) > count(bag, `${lock} -`);
      return canPay || bag.includes(`${lock} -${id} ${at}`) ? plus(bag, [`${lock} -${id} ${at}`]) : undefined;
    };
    const open = (bag, lock, id) =>
      lock === undefined ? bag : keysOf(lock).reduce((left, name, at) => turn(left, name, id, at), bag);
    const states = [];
    // By the text of a bag, and then by place.
    const statesWith = remembered(() => new Map());
    const passed = new Set();
    const arrive = (place, carried, before) => {
      const found = finds.get(this.roomAt.get(place));
      const bag = found?.length > 0 ? plus(carried, found) : carried;
      const byPlace = bag === before?.bag ? before.sameBag : statesWith(`${bag}`);
      let state = byPlace.get(place);
      if (!state) {
        state = { place, bag, sameBag: byPlace, from: [] };
        byPlace.set(place, state);
        states.push(state);
      }
      if (before) state.from.push(before);
    };
    arrive(from ?? this.placesOf.get(level.start)[0], []);
    for (const state of states) {
      if (goal !== undefined && this.roomAt.get(state.place) === goal) continue;
      for (const { to, name, gate, id } of this.#movesFrom(state.place, diagonal)) {
        if (barred.has(to) || (name !== to && barred.has(name)) || (gate?.type === "secret" && !secrets)) continue;
        const bag = open(open(state.bag, gate?.lock, id), locks.get(name));
        if (!bag) continue;
        if (gate) passed.add(id);
        arrive(to, bag, state);
      }
    }
    const reached = new Set(states.map(({ place }) => place));
    const rooms = new Set([...reached].map((place) => this.roomAt.get(place)));
    rooms.delete(undefined);
    return { states, reached, rooms, passed, keys: new Set([...held, ...[...rooms].flatMap(keysIn)]) };
  }

  /** Each step of the finished level as [from, to], with a lock that the map's own keys open taken for a door. */
  steps() {
    const { reached, passed } = this.#plainWalk(false);
    const dropped = this.level.links.filter(({ state }) => state === "sealed").map(({ from, to }) => pairOf(from, to));
    return [...reached].flatMap((place) =>
      this.#movesFrom(place)
        .filter(({ to, name, gate, id }) => (!gate || passed.has(id)) && !this.walls.has(to) && !dropped.includes(name))
        .map(({ to }) => [place, to]),
    );
  }

  /** The walks that several checks ask for. */
  #plainWalk = remembered((secrets) => this.walk({ secrets }));
  #builtWalk = remembered((secrets) => this.walk({ built: true, secrets }));

  /** Whether some play of the finished level can no longer reach the final room. */
  canBeLost(secrets) {
    const goal = this.level.finalRoom;
    const { states } = this.walk({ built: true, secrets, goal });
    const winning = new Set(states.filter(({ place }) => this.roomAt.get(place) === goal));
    for (const { from } of winning) for (const before of from) winning.add(before);
    return winning.size < states.length;
  }

  /** By room, the fewest rooms that a play enters to get there. */
  journeys({ built }) {
    const { states } = built ? this.#builtWalk(false) : this.#plainWalk(false);
    const hops = new Map([[states[0], 0]]);
    // A room is entered anew from a corridor, so going out and back in again costs a hop, and gains nothing.
    const cost = (from, to) =>
      +(this.roomAt.has(to.place) && this.roomAt.get(to.place) !== this.roomAt.get(from.place));
    const onward = new Map(states.map((state) => [state, []]));
    for (const state of states) for (const before of state.from) onward.get(before).push(state);
    // A state that is reached again in fewer hops is queued again.
    const queue = [states[0]];
    for (const state of queue) {
      for (const next of onward.get(state)) {
        const taken = hops.get(state) + cost(state, next);
        if (taken >= (hops.get(next) ?? Infinity)) continue;
        hops.set(next, taken);
        queue.push(next);
      }
    }
    const byRoom = new Map();
    for (const [{ place }, taken] of hops)
      byRoom.set(this.roomAt.get(place), Math.min(taken, byRoom.get(this.roomAt.get(place)) ?? taken));
    return byRoom;
  }

  /** Whether some lock was met and never opened, and has floor behind it that was never reached. */
  #isStuck({ reached, passed }) {
    return [...reached].some((place) =>
      this.#movesFrom(place).some(({ to, name, gate, id }) => {
        if (!gate?.lock || passed.has(id)) return false;
        if (name !== to) return !reached.has(to);
        const doorCells = this.#cellsOfDoor(to);
        return doorCells.some((cell) =>
          this.#movesFrom(cell).some((on) => !doorCells.includes(on.to) && !reached.has(on.to)),
        );
      }),
    );
  }

  /** The words for what is broken, and the floor that nobody reaches. */
  judge() {
    const { level, map } = this;
    const plain = this.#plainWalk(false);
    const secret = this.#plainWalk(true);
    const finished = this.#builtWalk(true);
    const isLost = ({ id }) => !finished.rooms.has(id) && (plain.rooms.has(id) || !secret.rooms.has(id));
    const entrance = level.doorways.find((doorway) => doorway.entrance);
    const door = entrance
      ? entrance.state === "door"
        ? doorwayCells(entrance)
        : []
      : [pairOf(level.entranceFrom, level.finalRoom)];
    const held = [...plain.keys, ...this.keyRoles.map(([name]) => lower(name))];
    const type = map.rooms?.find(({ id }) => id === level.finalRoom)?.type;
    const broken = {
      "no final room": level.finalRoom === null,
      unreachable:
        level.rooms.some(isLost) ||
        [...this.exits, ...[...this.marks].filter((cell) => secret.reached.has(cell))].some(
          (cell) => !finished.reached.has(cell),
        ),
      unclosable: this.walk({
        built: true,
        secrets: true,
        diagonal: true,
        shut: door,
        held,
        within: secret,
        plain,
      }).rooms.has(level.finalRoom),
      unsolvable:
        this.#isStuck(this.keyRoles.length > 0 ? this.walk({ secrets: true, roleKeys: true }) : secret) ||
        (this.hasHazards && level.finalRoom !== null && [false, true].some((secrets) => this.canBeLost(secrets))) ||
        [...level.doorways, ...level.links].some(({ needs = [] }) =>
          needs.some((name) => level.roles[name]?.length > 0 && !finished.keys.has(lower(name))),
        ),
      special: this.preset.buckets[0].rule.includes("special == 0") && this.preset.special.includes(lower(type)),
    };
    return {
      words: Object.keys(broken).filter((word) => broken[word]),
      dead: [...this.floor].filter(
        (cell) =>
          !cell.startsWith("room") && !finished.reached.has(cell) && !this.walls.has(cell) && !this.marks.has(cell),
      ),
      keepsPlainRooms: [...plain.rooms].every((id) => this.#builtWalk(false).rooms.has(id)),
    };
  }

  /** The rooms that a role locks, and that can be entered without its key. */
  bypassed() {
    const within = this.#builtWalk(true);
    return this.keyRoles.flatMap(([name, { opens }]) => {
      if (this.level.roles[name].length === 0) return [];
      const { rooms } = this.walk({ built: true, secrets: true, diagonal: true, without: lower(name), within });
      return (opens === "final" ? [this.level.finalRoom] : this.level.roles[opens]).filter((id) => rooms.has(id));
    });
  }

  /** Whether a cell lies in the start room's wall, and leads to no other room. */
  isBesideStart(cell) {
    const { start } = this.level;
    if (this.roomAt.has(cell) || !around(cell).some((next) => this.roomAt.get(next) === start)) return false;
    const seen = new Set([cell]);
    const { reached } = this.#plainWalk(false);
    for (const place of seen)
      if (!this.roomAt.has(place)) for (const { to } of this.#movesFrom(place)) if (reached.has(to)) seen.add(to);
    return [...seen].every((place) => (this.roomAt.get(place) ?? start) === start);
  }

  /** The other rooms, and the exits, on the floor behind a doorway. */
  behind(doorway) {
    const linkEnds = this.links.flatMap(({ from, to }) => [
      [from, to],
      [to, from],
    ]);
    const seen = new Set(doorwayCells(doorway));
    for (const cell of seen) {
      if (this.roomAt.has(cell)) continue;
      const [x, y] = parse(cell);
      const corners = this.map.diagonals ? [-1, 1].flatMap((east) => [key(x + east, y - 1), key(x + east, y + 1)]) : [];
      const linked = linkEnds.flatMap(([here, there]) =>
        isCell(here) && key(here.x, here.y) === cell
          ? isCell(there)
            ? key(there.x, there.y)
            : this.placesOf.get(there)[0]
          : [],
      );
      for (const next of [...around(cell), ...corners, ...linked])
        if (this.floor.has(next) && !this.walls.has(next)) seen.add(next);
    }
    const rooms = new Set([...seen].map((cell) => this.roomAt.get(cell)));
    return {
      rooms: this.level.rooms.map(({ id }) => id).filter((id) => id !== doorway.room && rooms.has(id)),
      hasExit: this.exits.some((cell) => seen.has(cell) && !this.roomAt.has(cell)),
    };
  }
}
