// A player who walks a finished level cell by cell. It shares no code with the product, and knows only the map and the answer.
import { around, cellsIn, doorwayCells, key } from "./cells.js";

const parse = (cell) => cell.split(",").map(Number);
const lower = (name) => (name === undefined ? undefined : String(name).toLowerCase());
const pairOf = (a, b) => [a, b].sort().join(" ");

export class Solver {
  constructor(map, level, preset) {
    Object.assign(this, { map, level, preset });
    // A room without geometry is one place.
    this.placesOf = new Map(level.rooms.map(({ id, parts }) => [id, parts?.flatMap(cellsIn) ?? [`room ${id}`]]));
    this.roomAt = new Map([...this.placesOf].flatMap(([id, places]) => places.map((place) => [place, id])));
    const segments = (map.corridors ?? []).flatMap((own) => own.segments ?? []).map((own) => new Set(cellsIn(own)));
    const { x: west = 0, y: north = 0 } = map.origin ?? {};
    this.floor = new Set([
      ...this.roomAt.keys(),
      ...segments.flatMap((cells) => [...cells]),
      ...(map.tiles ?? []).flatMap((row, y) =>
        [...row].flatMap((tile, x) => (tile === "#" ? [] : key(west + x, north + y))),
      ),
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
    this.links = (map.corridors ?? []).filter(({ segments: own, from, to }) => !own && from !== to);
    this.walls = new Set(level.doorways.filter(({ state }) => state === "sealed").flatMap(doorwayCells));
    this.keyRoles = Object.entries(preset.roles ?? {}).filter(([, { opens }]) => opens);
  }

  #neighbours(place, diagonal) {
    if (place.startsWith("room")) return [];
    const [x, y] = parse(place);
    const own = this.roomAt.get(place);
    const isWalledOff = (next) => !this.map.tiles && own !== undefined && (this.roomAt.get(next) ?? own) !== own;
    const straight = around(place).filter(
      (next) => !isWalledOff(next) || this.crossed.has(pairOf(own, this.roomAt.get(next))),
    );
    if (!diagonal) return straight;
    // A room's thin wall has no gap at its end.
    const fits = (east, south) =>
      this.map.tiles || ![key(x + east, y), key(x, y + south)].some((cell) => this.roomAt.has(cell));
    const corners = [-1, 1].flatMap((east) =>
      [-1, 1].flatMap((south) => (fits(east, south) ? key(x + east, y + south) : [])),
    );
    return [...straight, ...corners.filter((next) => !isWalledOff(next))];
  }

  /**
   * Walks from the start until no more keys turn up. `built` applies the level's walls, locks and keys. `shut` are cells
   * and pairs of linked rooms that cannot be passed, and `without` is a key that is never picked up.
   */
  walk({ built, secrets, diagonal, held = [], shut = [], without } = {}) {
    const { level } = this;
    const barred = new Set([...shut, ...(built ? this.walls : [])]);
    const locks = new Map();
    for (const own of built ? level.doorways.filter(({ lock }) => lock) : [])
      for (const cell of doorwayCells(own)) locks.set(cell, lower(own.lock));
    for (const { from, to, state, lock } of built ? level.links : []) {
      if (state === "sealed") barred.add(pairOf(from, to));
      else locks.set(pairOf(from, to), lower(lock));
    }
    const keysIn = (id) => [
      ...(this.map.rooms?.find((room) => room.id === id).keys ?? []),
      ...(built ? this.keyRoles.flatMap(([name]) => (level.roles[name].includes(id) ? name : [])) : []),
    ];
    for (let keys = new Set(held); ; ) {
      const opens = (name, { type, lock } = {}) =>
        !barred.has(name) &&
        (type !== "secret" || secrets) &&
        [lower(lock), locks.get(name)].every((own) => !own || keys.has(own));
      const reached = new Set([this.placesOf.get(level.start)[0]]);
      const rooms = new Set();
      for (const place of reached) {
        for (const next of this.#neighbours(place, diagonal))
          if (this.floor.has(next) && opens(next, this.gates.get(next))) reached.add(next);
        const id = this.roomAt.get(place);
        if (id === undefined || rooms.has(id)) continue;
        rooms.add(id);
        for (const link of this.links.filter(({ from, to }) => from === id || to === id))
          if (opens(pairOf(link.from, link.to), link))
            reached.add(this.placesOf.get(link.from === id ? link.to : link.from)[0]);
      }
      const found = new Set([...held, ...[...rooms].flatMap(keysIn).map(lower)].filter((own) => own !== without));
      if (found.size === keys.size) return { reached, rooms, keys };
      keys = found;
    }
  }

  /** Whether some lock was met, and has floor behind it that was never reached. */
  #isStuck({ reached, rooms, keys }) {
    const isShut = ({ lock }) => lock && !keys.has(lower(lock));
    if (this.links.some((link) => isShut(link) && rooms.has(link.from) !== rooms.has(link.to))) return true;
    return [...this.gates].some(([cell, gate]) => {
      if (!isShut(gate)) return false;
      const own = new Set([cell]);
      for (const part of own)
        for (const next of around(part)) if (this.gates.get(next)?.lock === gate.lock) own.add(next);
      const sides = [...own].flatMap(around).filter((next) => this.floor.has(next) && !own.has(next));
      return sides.some((side) => reached.has(side)) && sides.some((side) => !reached.has(side));
    });
  }

  /** The words for what is broken, and the floor that nobody reaches. */
  judge() {
    const { level, map } = this;
    const [plain, secret, finished] = [{}, { secrets: true }, { built: true, secrets: true }].map((how) =>
      this.walk(how),
    );
    const isLost = ({ id }) => !finished.rooms.has(id) && (plain.rooms.has(id) || !secret.rooms.has(id));
    const entrance = level.doorways.find((own) => own.entrance);
    const door = entrance
      ? entrance.state === "door"
        ? doorwayCells(entrance)
        : []
      : [pairOf(level.entranceFrom, level.finalRoom)];
    const held = [...plain.keys, ...this.keyRoles.map(([name]) => lower(name))];
    const type = map.rooms?.find(({ id }) => id === level.finalRoom)?.type;
    const broken = {
      "no final room": level.finalRoom === null,
      unreachable: level.rooms.some(isLost) || this.exits.some((cell) => !finished.reached.has(cell)),
      unclosable: this.walk({ built: true, secrets: true, diagonal: true, shut: door, held }).rooms.has(
        level.finalRoom,
      ),
      unsolvable:
        this.#isStuck(this.walk({ secrets: true, held: [...finished.keys] })) ||
        [...level.doorways, ...level.links].some(
          ({ lock }) => level.roles[lock]?.length > 0 && !finished.keys.has(lower(lock)),
        ),
      special: this.preset.buckets[0].rule.includes("special == 0") && this.preset.special.includes(lower(type)),
    };
    return {
      words: Object.keys(broken).filter((word) => broken[word]),
      dead: [...this.floor].filter(
        (cell) => !cell.startsWith("room") && !finished.reached.has(cell) && !this.walls.has(cell),
      ),
      keepsPlainRooms: [...plain.rooms].every(
        (
          (rooms) => (id) =>
            rooms.has(id)
        )(this.walk({ built: true }).rooms),
      ),
    };
  }

  /** The rooms that a role locks, and that can be entered without its key. */
  bypassed() {
    return this.keyRoles.flatMap(([name, { opens }]) => {
      if (this.level.roles[name].length === 0) return [];
      const { rooms } = this.walk({ built: true, secrets: true, diagonal: true, without: lower(name) });
      return (opens === "final" ? [this.level.finalRoom] : this.level.roles[opens]).filter((id) => rooms.has(id));
    });
  }

  /** The other rooms, and the exits, on the floor behind a doorway. */
  behind(doorway) {
    const seen = new Set(doorwayCells(doorway));
    for (const cell of seen) {
      if (this.roomAt.has(cell)) continue;
      for (const next of around(cell)) if (this.floor.has(next) && !this.walls.has(next)) seen.add(next);
    }
    const rooms = new Set([...seen].map((cell) => this.roomAt.get(cell)));
    return {
      rooms: this.level.rooms.map(({ id }) => id).filter((id) => id !== doorway.room && rooms.has(id)),
      hasExit: this.exits.some((cell) => seen.has(cell) && !this.roomAt.has(cell)),
    };
  }
}
