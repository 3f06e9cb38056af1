import type { Choice } from "../core/level/choose.ts";
import { findFaults } from "../core/level/faults.ts";
import { judgeLevel } from "../core/level/judge.ts";
import { rulesOf } from "../core/preset/rules.ts";
import { countUnreachable } from "../core/survey/measures.ts";
import type { Picks, Way } from "../evaluate/judge.ts";
import { judge } from "../evaluate/judge.ts";
import type { Reading } from "../evaluate/reading.ts";
import { TableBuilder } from "../evaluate/table-builder.ts";
import type { TableSpec } from "../evaluate/table-spec.ts";
import { type FlawKind, findOddities } from "../level/oddities.ts";
import type { Preset } from "../level/preset.ts";
import { mendingIn } from "../level/preset.ts";
import { chooseUnder } from "../level/survey.ts";
import { type Batch, THREAD_MEMORY } from "../sources/batch.ts";
import { readBatch } from "./reading.ts";

export interface Judging {
  batch: Batch;
  spec: TableSpec;
  /** The ways to pick, on the one table. */
  ways: Way[];
  /** Also look for the faults of each map's level under this preset. */
  faults?: Preset;
}

/** What is wrong with one usable map. */
export interface Flaws {
  unreachable: number;
  isOneRoom: boolean;
  /** Set where the preset mends nothing, and mending would change the map. */
  mended?: { edits: number; unsound: number; unreachable: number };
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
  const rules = faults && rulesOf(faults);
  const reading = readBatch(
    batch,
    spec,
    ({ map, rooms }, index, key) => {
      builder.add(batch.ids[index], rooms, key, map);
      if (rules && map) flaws[index] = flawsOf(chooseUnder(map, rules));
    },
    { countsIgnored: rules !== undefined, memory: THREAD_MEMORY },
  );
  const table = builder.build();
  return { picks: ways.map(({ pickers, detail }) => judge(table, pickers, detail)), reading, flaws };
}

function flawsOf(choice: Choice): Flaws {
  const map = choice.survey;
  const faults: Flaws["faults"] = {};
  for (const { kind, message } of [...findFaults(choice, judgeLevel(choice).broken), ...findOddities(map)]) {
    faults[kind] ??= { count: 0, first: message };
    faults[kind].count++;
  }
  const unreachable = countUnreachable(map);
  const isOneRoom = map.dungeon.rooms.length === 1;
  const couldGain = choice.rules.mending.length === 0 && (unreachable > 0 || unsoundIn(faults) > 0);
  return { unreachable, isOneRoom, faults, mended: couldGain ? mendedFlaws(choice) : undefined };
}

export const unsoundIn = (faults: Flaws["faults"]): number =>
  (faults.corner?.count ?? 0) + (faults["along-wall"]?.count ?? 0);

function mendedFlaws({ survey, rules }: Choice): Flaws["mended"] {
  const choice = chooseUnder(survey, { ...rules, mending: mendingIn(true) ?? [] });
  const edits = choice.survey.dungeon.edits.length;
  if (edits === 0) return undefined;
  const { unreachable, faults } = flawsOf(choice);
  return { edits, unsound: unsoundIn(faults), unreachable };
}
