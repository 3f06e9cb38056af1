import { type Doorway, runsEastward } from "./doorway.ts";
import type { Rect } from "./dungeon.ts";
import type { Layout } from "./layout.ts";
import type { Workspace } from "./workspace.ts";

/**
 * For each room, the position among the doorways of the one that it would keep as the final room: -1 where its parent
 * lies across a bare link.
 */
export function findEntrances(
  { doorways, boxes: rooms }: Layout,
  parent: Int32Array,
  workspace: Workspace,
): Int32Array {
  const entrances = workspace.wholes(rooms.length).fill(-1);
  const opensOnto = workspace.wholes(rooms.length).fill(-1);
  for (let first = 0, end = 0; first < doorways.length; first = end) {
    const { passage } = doorways[first];
    for (; end < doorways.length && doorways[end].passage === passage; end++) opensOnto[doorways[end].room] = passage;
    for (let index = first; index < end; index++) {
      const { room } = doorways[index];
      const from = parent[room];
      if (from < 0 || opensOnto[from] !== passage) continue;
      const rival = entrances[room];
      if (rival < 0 || compare(doorways[index], doorways[rival], rooms[from]) < 0) entrances[room] = index;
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
