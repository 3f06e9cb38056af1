// For a game that knows only its rooms and their neighbours.

export interface Room extends Partial<Rect> {
  id: RoomId;
  /** The rooms that can be walked to without crossing a third. Listing a pair on one side is enough. */
  neighbours: RoomId[];
  type?: string;
  /** Its doorways. Give this if one corridor can serve three rooms or more. */
  waysIn?: number;
  /** False if it has an opening that can hold neither door nor wall. */
  closable?: boolean;
  /** The steps from the start's centre to its entrance. */
  walk?: number;
  values?: Record<string, number>;
}

export interface FinalRoom extends Omit<Level, "doorways" | "faults"> {
  /** The goals that cannot be told from these rooms, and so played no part. */
  unchecked: string[];
}

/** Takes the game's word for what the floor would tell. */
class FloorlessSurvey extends Survey {
  constructor(
    readonly given: Room[],
    dungeon: Dungeon,
  ) {
    const graph = readLayout({ ...dungeon, rooms: dungeon.rooms.map((room) => ({ ...room, width: 0 })) }, OWN_MEMORY);
    super(dungeon, PRESET.special, OWN_MEMORY, { ...graph, boxes: dungeon.rooms });
  }

  override fact(name: string, wanted?: number[]): Float64Array {
    if (name === "closable") return Float64Array.from(this.given, ({ closable = true }) => +closable);
    if (name === "walk") return Float64Array.from(this.given, ({ walk = 0 }) => walk);
    const column = super.fact(name, wanted);
    return name === "leaf" ? column.map((leaf, room) => ((this.given[room].waysIn ?? 2) <= 1 ? 1 : leaf)) : column;
  }

  override lacks(facts: readonly string[]): string | undefined {
    const hasWalks = this.geometry && this.given.some(({ walk }) => walk !== undefined);
    const left = facts.filter((fact) => !(hasWalks && /^walk(Share)?$/.test(fact)));
    const untold = left.find((fact) => /^(doorFaults|stubs|twinDoors|walk|walkShare)$/.test(fact));
    return untold ? `the preset needs ${untold}, which these rooms cannot tell.` : super.lacks(left);
  }
}

/** It places no doors: `pick` does, from the whole map. */
export function pickFinalRoom(rooms: Room[], startId: RoomId): FinalRoom {
  const map = new FloorlessSurvey(rooms, readDungeon({ start: startId, rooms }));
  const { goals = [] } = PRESET;
  const untold = goals.filter(({ want }) => map.lacks([parseCondition(want).fact]));
  const choice = choose(map, { ...PRESET, goals: goals.filter((goal) => !untold.includes(goal)) });
  const { doorways: _doorways, faults: _faults, ...level } = buildLevel(map, choice);
  return { ...level, unchecked: untold.map(({ want }) => want) };
}
