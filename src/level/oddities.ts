import { isGated } from "../core/base/dungeon.ts";
import { cellAt } from "../core/base/geometry.ts";
import { NONE } from "../core/base/numbers.ts";
import type { Fault, FaultKind } from "../core/base/output.ts";
import { faultAt, roomName } from "../core/faults/locate-fault.ts";
import { stampCrossed } from "../core/faults/unwalkable-corridors.ts";
import type { Doorway } from "../core/layout/doorway.ts";
import { stubsOf, twinDoorsOf } from "../core/layout/doorway-flaws.ts";
import { listFor } from "../core/layout/graph.ts";
import { isEdge } from "../core/layout/grid.ts";
import { inReadingOrder, type Layout } from "../core/layout/layout.ts";
import { sortedWholes, wholes } from "../core/runtime.ts";
import type { Survey } from "../core/survey/survey.ts";

/** These get doors like any other doorway, so they are no faults of the level, though a designer may not want them. */
type Oddity = "undeclared" | "stub" | "twin";

export type FlawKind = FaultKind | Oddity;
export type Flaw = Omit<Fault, "kind"> & { kind: FlawKind };

/** The stubs that really lead nowhere, which one before a secret door or a lock does not. */
const blindDoorways = (layout: Layout): number[] =>
  stubsOf(layout).filter((index) => !layout.besideShutGate.has(layout.doorways[index].passage));

/** The oddities that mending can fill in, each with its word for that and the doorways that have it. */
export const CURES = {
  stub: { mending: "deadEnds", doorwaysIn: blindDoorways },
  twin: { mending: "twins", doorwaysIn: twinDoorsOf },
};

export type Curable = keyof typeof CURES;

export function findOddities(map: Survey): Flaw[] {
  const { layout } = map;
  const name = (room: number) => roomName(map, room);
  const flaws = (kind: Oddity, some: number[], what: (doorway: Doorway) => string) =>
    inReadingOrder(layout, some).map((index): Flaw => {
      const { room, position, inward } = layout.doorways[index];
      const outside = cellAt(layout.grid, isEdge(layout.grid, position) ? position - inward : position);
      return { ...faultAt(map, "corner", room, outside, what(layout.doorways[index])), kind };
    });
  return [
    ...flaws("undeclared", undeclared(layout), ({ room }) => `a corridor between other rooms opens into ${name(room)}`),
    ...flaws("stub", blindDoorways(layout), ({ room }) => `a doorway of ${name(room)} leads to no other room`),
    ...flaws("twin", twinDoorsOf(layout), ({ passage }) => {
      const ends = sortedWholes(listFor(layout.meetings, passage));
      return `one more passage joins ${ends.map(name).join(" and ")}`;
    }),
  ];
}

/** The doorways onto a passage none of whose corridors names that room. */
function undeclared(layout: Layout): number[] {
  const named = new Map<number, Set<number>>();
  const stamps = wholes(layout.graph.nodes, NONE);
  for (const [index, corridor] of layout.dungeon.corridors.entries()) {
    const crossed: number[] = [];
    if (!isGated(corridor)) stampCrossed(layout, corridor, stamps, index, crossed);
    for (const junction of crossed)
      named.set(junction, (named.get(junction) ?? new Set()).add(corridor.from).add(corridor.to));
  }
  return [...layout.doorways.keys()].filter((index) => {
    const rooms = named.get(layout.doorways[index].passage);
    return rooms !== undefined && !rooms.has(NONE) && !rooms.has(layout.doorways[index].room);
  });
}
