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
  /** The steps from the start's centre to its entrance. Without it, a goal on walks is unchecked. */
  walk?: number;
  values?: Record<string, number>;
}

export interface FinalRoom {
  /** Null when the start reaches no room. */
  finalRoom: RoomId | null;
  /** The neighbour that the entrance faces. Wall up the final room's other doorways. */
  entranceFrom: RoomId | null;
  bucket: string;
  /** The goals that the final room misses. If there are any, make another map. */
  missed: string[];
  /** The goals that cannot be told from these rooms, and so played no part. */
  unchecked: string[];
  /** The conditions that no room met. */
  skipped: string[];
}

interface Bucket {
  name: string;
  minRooms: number;
  rule: [text: string, fact: string, op: string, value: number][];
  /** In the order of the sum. A penalty's weight is negative. */
  weights: [fact: string, weight: number, scaled: boolean][];
}

type Goal = [text: string, fact: string, op: string, value: number, cost: number];

// <preset>
const SPECIAL: string[] = [];
const NEEDED: string[] = [];
const NEED_RECTANGLES: string[] = [];
const GOALS: Goal[] = [];
const BUCKETS: Bucket[] = [];
// </preset>

/** The order of `rooms` settles ties, so keep the order in which the maps were tuned. */
export function pickFinalRoom(rooms: Room[], startId: RoomId): FinalRoom {
  const map = survey(rooms, startId);
  const bucket = BUCKETS.filter(({ minRooms }) => rooms.length >= minRooms).pop() as Bucket;
  const lacks = (fact: string) =>
    ["doorFaults", "rooms", "loops", "deadEnds", "deepest", "meanArea", "stubs", "twinDoors"].indexOf(fact) >= 0 ||
    (!rooms[0].width && NEED_RECTANGLES.indexOf(fact) >= 0) ||
    (fact.startsWith("walk") && rooms.every(({ walk }) => walk === undefined));
  const lacking = bucket.rule
    .map(([, fact]) => fact)
    .concat(NEEDED)
    .find(lacks);
  if (lacking) throw new Error(`The preset needs ${lacking}, which cannot be told from these rooms.`);
  const unchecked = GOALS.filter(([, fact]) => lacks(fact)).map(([text]) => text);
  const goals = GOALS.filter(([, fact]) => !lacks(fact)).map(([text, fact, op, value, cost]) => ({
    text,
    costs: measure(map, fact).map((actual) => (holds(actual, op, value) ? 0 : cost)),
  }));
  const costs = rooms.map((_, room) => goals.reduce((sum, goal) => sum + goal.costs[room], 0));

  const skipped: string[] = [];
  let eligible = findCandidates(map);
  for (const [text, fact, op, value] of bucket.rule) {
    const values = fact === "goals" ? costs : measure(map, fact);
    const wanted = fact === "goals" ? eligible.reduce((least, room) => Math.min(least, costs[room]), Infinity) : value;
    const passing = eligible.filter((room) => holds(values[room], op, wanted));
    if (passing.length > 0) eligible = passing;
    else if (eligible.length > 0) skipped.push(text);
  }

  const scores = rooms.map(() => 0);
  for (const [fact, weight, scaled] of bucket.weights) {
    const values = scaled ? shareOfLargest(measure(map, fact)) : measure(map, fact);
    for (const room of eligible) scores[room] += values[room] * weight;
  }
  const final = eligible.reduce((best, room) => (best < 0 || scores[room] > scores[best] ? room : best), -1);
  return {
    finalRoom: final < 0 ? null : rooms[final].id,
    entranceFrom: final < 0 ? null : rooms[map.parent[final]].id,
    bucket: bucket.name,
    missed: goals.filter((goal) => final < 0 || goal.costs[final] > 0).map(({ text }) => text),
    unchecked,
    skipped,
  };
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
    case "walk":
      return rooms.map(({ walk = 0 }) => walk);
    case "walkShare":
      return shareOfLargest(measure(map, "walk"));
    case "unreachable":
      return rooms.map(() => rooms.length - map.order.length);
    default:
      return rooms.map(({ values = {} }) => {
        const name = Object.keys(values).find((key) => `values.${key.toLowerCase()}` === fact);
        return name === undefined ? 0 : values[name];
      });
  }
}

function shareOfLargest(values: number[]): number[] {
  const largest = values.reduce((most, value) => (value === Infinity ? most : Math.max(most, Math.abs(value))), 0);
  return values.map((value) => (value === Infinity ? 1 : largest > 0 ? value / largest : 0));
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
