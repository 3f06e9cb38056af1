import {
  type Corridor,
  type Dungeon,
  dungeonWith,
  plainCorridor,
  plainRoom,
  type Room,
} from "../../core/base/dungeon.ts";
import type { Rect } from "../../core/base/geometry.ts";
import { ReusedMemory } from "../../dungeon/reused-memory.ts";
import { Bitmap } from "./bitmap.ts";

const GROUND = new ReusedMemory();

/** A generator's building ground: what has been placed so far, and the cells that it took. */
export class Site extends Bitmap {
  readonly rooms: Room[] = [];
  readonly corridors: Corridor[] = [];

  /** Sites share their ground, so only the newest can be built on. */
  constructor(width: number, height: number) {
    super(width, height, GROUND.clear());
  }

  /** The room that holds a cell, or -1. */
  roomAt(x: number, y: number): number {
    const { rooms } = this;
    for (let room = 0; room < rooms.length; room++) {
      const box = rooms[room];
      // One test for all four sides: a cell outside makes a difference negative.
      if (((x - box.x) | (y - box.y) | (box.x + box.width - 1 - x) | (box.y + box.height - 1 - y)) >= 0) return room;
    }
    return -1;
  }

  areJoined(a: number, b: number): boolean {
    for (const { from, to } of this.corridors) if ((from === a && to === b) || (from === b && to === a)) return true;
    return false;
  }

  addRoom(x: number, y: number, width: number, height: number): number {
    this.add(x, y, width, height);
    return this.rooms.push(plainRoom(this.rooms.length, x, y, width, height)) - 1;
  }

  addCorridor(from: number, to: number, segments: Rect[]): void {
    for (let at = 0; at < segments.length; at++) {
      const { x, y, width, height } = segments[at];
      if (width > 0) this.add(x, y, width, height);
    }
    this.corridors.push(plainCorridor(from, to, segments));
  }

  toDungeon(start: number): Dungeon {
    return dungeonWith(start, this.rooms, this.corridors, { x: 0, y: 0 });
  }
}
