import { type Dungeon, NONE } from "../core/base/dungeon.ts";
import { findFaults } from "../core/level/faults.ts";
import { withMemory } from "../core/runtime.ts";
import { factOf } from "../core/survey/facts.ts";
import { countUnreachable } from "../core/survey/measures.ts";
import { candidatesOf } from "../core/survey/sealing.ts";
import { type Survey, surveyOf } from "../core/survey/survey.ts";
import type { Picks, Way } from "../evaluate/judge.ts";
import { judge } from "../evaluate/judge.ts";
import type { TableSpec } from "../evaluate/table-builder.ts";
import { TableBuilder } from "../evaluate/table-builder.ts";
import { type FlawKind, findOddities } from "../level/oddities.ts";
import { type Batch, THREAD_MEMORY } from "../sources/batch.ts";
import type { Reading } from "./reading.ts";
import { readBatch } from "./reading.ts";

export interface Judging {
  batch: Batch;
  spec: TableSpec;
  /** The ways to pick, on the one table. */
  ways: Way[];
  /** Also look for what is wrong with each map's floor, and with the first way's final room. */
  faults?: boolean;
}

/** What is wrong with one usable map. */
export interface Flaws {
  unreachable: number;
  faults: Partial<Record<FlawKind, { count: number; first: string }>>;
}

export interface Judged {
  /** By way. */
  picks: Picks[];
  reading: Reading;
  /** By map, where asked for; undefined for an unusable one. */
  flaws: (Flaws | undefined)[];
}

/** A batch's picks, in its own order, from a table that is not kept. */
export function judgeBatch({ batch, spec, ways, faults }: Judging): Judged {
  const builder = new TableBuilder(spec);
  const flaws: Judged["flaws"] = [];
  // Whether a final room that cannot be closed is among the faults depends on the pick.
  const unsettled = new Map<number, { dungeon: Dungeon; unclosable: (number | undefined)[] }>();
  const reading = readBatch(
    batch,
    spec,
    ({ map, rooms }, index, key) => {
      builder.add(batch.ids[index], rooms, key, map);
      if (!faults || !map) return;
      flaws[index] = flawsOf(map);
      const closable = factOf(map, "closable");
      if (!closable.includes(0)) return;
      const unclosable = candidatesOf(map, spec.guarding ?? false).map((room) =>
        closable[room] === 0 ? room : undefined,
      );
      unsettled.set(index, { dungeon: map.dungeon, unclosable });
    },
    { remarks: faults, memory: THREAD_MEMORY },
  );
  const table = builder.build();
  const picks = ways.map(({ pickers, detail }) => judge(table, pickers, detail));
  for (const [index, { dungeon, unclosable }] of unsettled) {
    const final = unclosable[picks[0].candidate[index]];
    if (final !== undefined)
      flaws[index] = withMemory(THREAD_MEMORY.clear(), () => flawsOf(surveyOf(dungeon, spec.special), final));
  }
  return { picks, reading, flaws };
}

function flawsOf(map: Survey, final = NONE): Flaws {
  const faults: Flaws["faults"] = {};
  for (const { kind, message } of [...findFaults(map, final), ...findOddities(map)]) {
    faults[kind] ??= { count: 0, first: message };
    faults[kind].count++;
  }
  return { unreachable: countUnreachable(map), faults };
}
