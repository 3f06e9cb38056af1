import { perRoom, type Rect } from "./dungeon.ts";
import { type Doorway, type Layout, runsEastward } from "./layout.ts";

/** For each room, the doorway that it would keep as the final room: none where its parent lies across a bare link. */
export function findEntrances({ doorways, boxes: rooms }: Layout, parent: number[]): (Doorway | undefined)[] {
  const entrances = new Array<Doorway | undefined>(rooms.length);
  const opensOnto = perRoom(rooms.length, -1);
  // Doorways are listed passage by passage.
  for (let first = 0, end = 0; first < doorways.length; first = end) {
    const { passage } = doorways[first];
    for (; end < doorways.length && doorways[end].passage === passage; end++) opensOnto[doorways[end].room] = passage;
    for (let index = first; index < end; index++) {
      const doorway = doorways[index];
      const from = parent[doorway.room];
      if (from < 0 || opensOnto[from] !== passage) continue;
      const rival = entrances[doorway.room];
      if (!rival || compare(doorway, rival, rooms[from]) < 0) entrances[doorway.room] = doorway;
    }
  }
  return entrances;
}

/** A sound doorway first, then the one nearest the parent's centre, then the northern, then the western. */
function compare(a: Doorway, b: Doorway, parent: Rect): number {
  return +b.sound - +a.sound || remoteness(a, parent) - remoteness(b, parent) || a.y - b.y || a.x - b.x;
}

function remoteness(doorway: Doorway, room: Rect): number {
  const centre = centreOf(cellsOf(doorway));
  const { x, y } = centreOf(room);
  return (centre.x - x) ** 2 + (centre.y - y) ** 2;
}

export function cellsOf(doorway: Pick<Doorway, "x" | "y" | "width" | "facing">): Rect {
  const { x, y, width } = doorway;
  return runsEastward(doorway) ? { x, y, width, height: 1 } : { x, y, width: 1, height: width };
}

export const centreOf = ({ x, y, width, height }: Rect) => ({ x: x + width / 2, y: y + height / 2 });
