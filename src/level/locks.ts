import { explore, flood } from "../dungeon/areas.ts";
import type { Doorway } from "../dungeon/doorway.ts";
import { positionsOf } from "../dungeon/doorway.ts";
import type { Floor } from "../dungeon/floor.ts";
import { wallsOf } from "./sealing.ts";
import type { Survey } from "./survey.ts";

/** The key that a doorway needs by the map's own locks. A lock on only some of its cells can be walked round. */
export function ownLockOf({ gating, layout }: Survey, doorway: Doorway): string | undefined {
  if (!gating) return undefined;
  const { gates, at } = gating.areas;
  const locks = positionsOf(doorway, layout.floor as Floor).map((here) => gates.get(at(here) ?? -1)?.lock);
  return locks.every((lock) => lock === locks[0]) ? locks[0] : undefined;
}

/** The rooms that roles lock, with one room as the final one, and where their keys lie. */
export class Locks {
  /** Each with the role whose key opens it. */
  readonly shut: { room: number; key: string }[] = [];
  /** By room. A role's key and one of the map's own are the same if they have the same name. */
  readonly #needs: (string | undefined)[] = [];
  readonly #holds: (string | undefined)[] = [];

  constructor(
    readonly map: Survey,
    readonly final: number,
  ) {}

  add(key: string, rooms: number[], keyRooms: number[]): void {
    for (const room of rooms) {
      this.shut.push({ room, key });
      this.#needs[room] = key.toLowerCase();
    }
    for (const room of keyRooms) this.#holds[room] = key.toLowerCase();
  }

  /** For each room, 1 if it can be reached over the sealed floor while these rooms are locked and their key lies nowhere. */
  reachedWithout(key: string, rooms: number[]): number[] {
    const { map, final } = this;
    // With no other lock, all can be reached but what lies behind the final room.
    if (!map.gating && this.shut.length === 0 && rooms[0] === final)
      return map.behind(rooms).map((behind) => 1 - behind);
    const needs = this.#needs.slice();
    for (const room of rooms) needs[room] = key.toLowerCase();
    return explore(map.dungeon, map.shutAreas, { needs, holds: this.#holds, walled: wallsOf(map, final) }).reached;
  }

  /** Whether every way into these rooms can take a lock: none is secret, unsound, or another lock's already. */
  canShut(rooms: number[]): boolean {
    const { map } = this;
    if (rooms.some((room) => map.fact("closable")[room] === 0)) return false;
    if (!map.gating && this.shut.length === 0) return true;
    const taken = this.shut.flatMap(({ room }) => this.waysInto(room).doorways);
    const isTaken = (doorway: Doorway) =>
      ownLockOf(map, doorway) !== undefined || taken.some(({ x, y }) => x === doorway.x && y === doorway.y);
    return rooms.map((room) => this.waysInto(room)).every(({ doorways, secret }) => !secret && !doorways.some(isTaken));
  }

  /** From outside, that is from where the start can get without passing through the room. `links` are the rooms that they lead from. */
  waysInto(room: number): { doorways: Doorway[]; links: number[]; secret: boolean } {
    const { dungeon, layout, routes, areas } = this.map;
    if (room === this.final) {
      const entrance = this.map.entranceOf(room);
      return { doorways: entrance ? [entrance] : [], links: entrance ? [] : [routes.parent[room]], secret: false };
    }
    const outside = flood(areas, dungeon.start, (area) => area === room);
    const linked = layout.links.flatMap(([a, b]) => (a === room ? b : b === room ? a : []));
    return {
      doorways: layout.doorways.filter((own) => own.room === room && outside.has(dungeon.rooms.length + own.passage)),
      links: linked.filter((other) => outside.has(other)).sort((a, b) => a - b),
      secret: areas.neighbours[room].some((area) => areas.gates.has(area) && outside.has(area)),
    };
  }
}
