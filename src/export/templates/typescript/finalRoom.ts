// Chooses a dungeon's final room exactly as "dungeon-tuner pick" does. It depends on nothing.

export type RoomId = string | number;

export interface Room {
  id: RoomId;
  /** The rooms that can be walked to without crossing a third. Listing a pair on one side is enough. */
  neighbours: RoomId[];
  /** The floor, in whole cells; y grows south. A plain graph leaves all four out. */
  x?: number;
  y?: number;
  width?: number;
  height?: number;
  type?: string;
  /** Its doorways. Give this if one corridor can serve three rooms or more. */
  waysIn?: number;
  /** False if it has an opening that can hold neither door nor wall. */
  closable?: boolean;
  values?: Record<string, number>;
}

export interface FinalRoom {
  /** Null when the start reaches no room. */
  finalRoom: RoomId | null;
  /** The neighbour that the entrance faces. Wall up the final room's other doorways. */
  entranceFrom: RoomId | null;
  bucket: string;
  /** The conditions that no room met. If there are any, consider making another map. */
  skipped: string[];
}

interface Bucket {
  name: string;
  minRooms: number;
  rule: [text: string, fact: string, op: string, value: number][];
  /** In the order of the sum. A penalty's weight is negative. */
  weights: [fact: string, weight: number][];
}

// <preset>
const SPECIAL: string[] = [];
const BUCKETS: Bucket[] = [];
// </preset>

/** The order of `rooms` settles ties, so keep the order in which the maps were tuned. */
export function pickFinalRoom(rooms: Room[], startId: RoomId): FinalRoom {
  const map = survey(rooms, startId);
  const bucket = BUCKETS.filter(({ minRooms }) => rooms.length >= minRooms).pop() as Bucket;
  const skipped: string[] = [];
  let eligible = findCandidates(map);
  for (const [text, fact, op, value] of bucket.rule) {
    if (!rooms[0].width && /^(turn|area|narrowSide|beeline)/.test(fact)) throw new Error(`${text} needs rectangles.`);
    const values = measure(map, fact);
    const passing = eligible.filter((room) => holds(values[room], op, value));
    if (passing.length > 0) eligible = passing;
    else if (eligible.length > 0) skipped.push(text);
  }
  if (eligible.length === 0) return { finalRoom: null, entranceFrom: null, bucket: bucket.name, skipped };

  const scores = rooms.map(() => 0);
  for (const [fact, weight] of bucket.weights) {
    const values = fact.startsWith("values.") ? shareOfLargest(measure(map, fact)) : measure(map, fact);
    for (const room of eligible) scores[room] += values[room] * weight;
  }
  const final = eligible.reduce((best, room) => (scores[room] > scores[best] ? room : best));
  return { finalRoom: rooms[final].id, entranceFrom: rooms[map.parent[final]].id, bucket: bucket.name, skipped };
}

function holds(actual: number, op: string, value: number): boolean {
  return actual === value ? op.endsWith("=") : op.startsWith(actual > value ? ">" : "<");
}

/** From here on a room is its position in `rooms`. */
interface Survey {
  rooms: Room[];
  start: number;
  neighbours: number[][];
  depth: number[];
  /** The reachable rooms, nearest first. */
  order: number[];
  parent: number[];
}

function survey(rooms: Room[], startId: RoomId): Survey {
  const positions = new Map(rooms.map(({ id }, room) => [String(id), room]));
  if (positions.size < rooms.length) throw new Error("Two rooms have the same id.");
  const find = (id: RoomId) => {
    const room = positions.get(String(id));
    if (room === undefined) throw new Error(`There is no room ${id}.`);
    return room;
  };
  const sets = rooms.map(() => new Set<number>());
  rooms.forEach(({ neighbours }, room) => {
    for (const other of neighbours.map(find).filter((other) => other !== room)) {
      sets[room].add(other);
      sets[other].add(room);
    }
  });
  const neighbours = sets.map((set) => Array.from(set).sort((a, b) => a - b));
  const start = find(startId);
  const { hops: depth, order } = spread([start], neighbours);
  // The parent is the earliest neighbour that is one hop nearer the start.
  const parent = neighbours.map((others, room) => others.find((other) => depth[other] === depth[room] - 1) ?? -1);
  return { rooms, start, neighbours, depth, order, parent };
}

/** Hops from the nearest origin; -1 for a room that cannot be reached. */
function spread(origins: number[], neighbours: number[][]): { hops: number[]; order: number[] } {
  const hops = neighbours.map(() => -1);
  const order = origins.slice();
  for (const room of origins) hops[room] = 0;
  for (let next = 0; next < order.length; next++) {
    for (const other of neighbours[order[next]]) {
      if (hops[other] >= 0) continue;
      hops[other] = hops[order[next]] + 1;
      order.push(other);
    }
  }
  return { hops, order };
}

/** The reachable rooms, but for the start, whose removal cuts no other room off: a search for cut vertices. */
function findCandidates({ start, neighbours }: Survey): number[] {
  const [found, earliest, tried, cuts] = [0, 0, 0, 0].map((zero) => neighbours.map(() => zero));
  const path = [start];
  let clock = 1;
  found[start] = earliest[start] = clock;
  while (path.length > 0) {
    const room = path[path.length - 1];
    if (tried[room] < neighbours[room].length) {
      const next = neighbours[room][tried[room]++];
      if (found[next] > 0) earliest[room] = Math.min(earliest[room], found[next]);
      else {
        found[next] = earliest[next] = ++clock;
        path.push(next);
      }
    } else if (path.pop() !== start) {
      const above = path[path.length - 1];
      if (earliest[room] >= found[above]) cuts[above] = 1;
      earliest[above] = Math.min(earliest[above], earliest[room]);
    }
  }
  return neighbours.map((_, room) => room).filter((room) => found[room] > 0 && !cuts[room] && room !== start);
}

/** A fact's value for each room. */
function measure(map: Survey, fact: string): number[] {
  const { rooms, depth, neighbours } = map;
  switch (fact) {
    case "depth":
      return depth;
    case "depthShare":
      return shareOfLargest(depth);
    case "depthPerRoom":
      return depth.map((hops) => hops / rooms.length);
    case "leaf":
      return rooms.map(({ waysIn = 2 }, room) => Number(neighbours[room].length <= 1 || waysIn <= 1));
    case "turns":
      return countTurns(map);
    case "turniness":
      return countTurns(map).map((turns, room) => (depth[room] < 2 ? 0 : turns / (depth[room] - 1)));
    case "area":
      return rooms.map(({ width = 0, height = 0 }) => width * height);
    case "areaShare":
      return shareOfLargest(measure(map, "area"));
    case "narrowSide":
      return rooms.map(({ width = 0, height = 0 }) => Math.min(width, height));
    case "special":
      return rooms.map(({ type }) => Number(SPECIAL.indexOf((type ?? "").trim().toLowerCase()) >= 0));
    case "specialDistance": {
      const special = measure(map, "special");
      const origins = map.order.filter((room) => special[room] === 1);
      return spread(origins, neighbours).hops.map((hops) => (hops < 0 ? Infinity : hops));
    }
    case "nearSpecial":
      return measure(map, "specialDistance").map((hops) => Math.min(1, Math.max(0, (4 - hops) / 3)));
    case "closable":
      return rooms.map(({ closable }) => Number(closable !== false));
    case "beeline":
      return rooms
        .map((room) => offset(rooms[map.start], room))
        .map(([east, south]) => Math.sqrt(east * east + south * south));
    default:
      return rooms.map(({ values = {} }) => {
        const name = Object.keys(values).find((key) => `values.${key.toLowerCase()}` === fact);
        return name === undefined ? 0 : values[name];
      });
  }
}

function shareOfLargest(values: number[]): number[] {
  const largest = values.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  return values.map((value) => (largest > 0 ? value / largest : 0));
}

/** East and south from one room's centre to another's. */
function offset(from: Room, to: Room): [number, number] {
  const centre = ({ x = 0, y = 0, width = 0, height = 0 }: Room) => [x + width / 2, y + height / 2];
  return [centre(to)[0] - centre(from)[0], centre(to)[1] - centre(from)[1]];
}

function countTurns({ rooms, order, parent, depth }: Survey): number[] {
  const turns = rooms.map(() => 0);
  const heading = rooms.map(() => "");
  for (const room of order.slice(1)) {
    const from = parent[room];
    const [east, south] = offset(rooms[from], rooms[room]);
    heading[room] = Math.abs(east) >= Math.abs(south) ? (east >= 0 ? "east" : "west") : south > 0 ? "south" : "north";
    turns[room] = turns[from] + Number(depth[room] > 1 && heading[room] !== heading[from]);
  }
  return turns;
}
