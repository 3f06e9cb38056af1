import { storeyOfRow } from "../core/base/own-cells.ts";
import { findFaults } from "../core/faults/find-faults.ts";
import type { Choice } from "../core/final-room/choose.ts";
import { shortfallOf } from "../core/final-room/shortfall.ts";
import { hasCells } from "../core/layout/layout.ts";
import { buildLevel } from "../core/level/level.ts";
import { mendLayout } from "../core/mend/mend.ts";
import { REPAIRS } from "../core/preset/mending.ts";
import { type Rules, rulesOf } from "../core/preset/parsed-preset.ts";
import { countUnreachable, type Survey } from "../core/survey/survey.ts";
import type { ThinReading } from "../level/looks-thin.ts";
import { thinReadingOf } from "../level/looks-thin.ts";
import { CURES, type Curable, type FlawKind, findOddities } from "../level/oddities.ts";
import { styleOf } from "../level/pick.ts";
import { type PlacedKind, placedKindsIn } from "../level/placed-things.ts";
import type { Preset } from "../level/preset.ts";
import { chooseUnder } from "../level/survey-for-tuning.ts";
import { addressOf, type Batch, seedAt, THREAD_MEMORY } from "../sources/batch.ts";
import { type MapLosses, type Picking, pickOnTables } from "../tables/picks.ts";
import type { ReadingNotes } from "../tables/reading-notes.ts";
import { TableBuilder } from "../tables/table-builder.ts";
import type { TableSpec } from "../tables/table-spec.ts";
import { readBatch } from "./read-batch.ts";

export interface BatchPicking {
  batch: Batch;
  spec: TableSpec;
  pickings: Picking[];
  /** Also look for the faults of each map's level under this preset. */
  faults?: Preset;
  /** Also place this preset's things on each map. */
  things?: Preset;
}

/** What is wrong with one usable map. */
export interface Flaws {
  unreachable: number;
  /** A storey that has rooms, of which none can be reached. */
  lostStorey?: number;
  isOneRoom: boolean;
  /** What would be left after `mend: true`, if that changes the map more than the preset does. */
  mended?: { edits: number; unsound: number; unreachable: number };
  /** On a batch's first maps: how many there are of an oddity, and how many would be left by the mending that cures it. */
  cures?: Partial<Record<Curable, [before: number, after: number]>>;
  /** The sockets that lead nowhere, and come back sealed. */
  unusedSockets: number;
  /** What thin walls would make of a map that looks as if it had them. */
  asThin?: ThinReading;
  faults: Partial<Record<FlawKind, { count: number; first: string }>>;
}

export interface ThingsOnLevel {
  /** Whether a game would keep the level. */
  isKept: boolean;
  hasCells: boolean;
  kinds: PlacedKind[];
}

export interface BatchPicks {
  /** For each picking. */
  picks: MapLosses[];
  reading: ReadingNotes;
  /** For each map, if `faults` were asked for. An unusable map has undefined. */
  flaws: (Flaws | undefined)[];
  /** Likewise, if `things` were. */
  things: (ThingsOnLevel | undefined)[];
}

/** A batch's picks, in its own order, from a table that is not kept. */
export function pickOnBatch({ batch, spec, pickings, faults, things }: BatchPicking): BatchPicks {
  const builder = new TableBuilder(spec);
  const flaws: BatchPicks["flaws"] = [];
  const placed: BatchPicks["things"] = [];
  const [rules, thingRules] = [faults, things].map((preset) => preset && rulesOf(preset));
  const reading = readBatch(
    batch,
    spec,
    ({ map, rooms }, index, key) => {
      builder.add(batch.ids[index], rooms, key, map);
      if (thingRules && map) placed[index] = thingsOn(map, thingRules, seedAt(addressOf(batch, index)));
      if (!rules || !map) return;
      const choice = chooseUnder(map, rules);
      const found = flawsOf(choice);
      if (found.unreachable > 0 || unsoundIn(found.faults) > 0) found.mended = mendedFlaws(map, choice);
      if (index < MAPS_TO_CURE) found.cures = curesOn(map, choice);
      found.asThin = thinReadingOf(map, choice);
      flaws[index] = found;
    },
    { countsIgnored: rules !== undefined, memory: THREAD_MEMORY },
  );
  const table = builder.build();
  return { picks: pickings.map((picking) => pickOnTables([table], picking)), reading, flaws, things: placed };
}

function thingsOn(map: Survey, rules: Rules, seed?: number): ThingsOnLevel {
  const level = buildLevel(chooseUnder(map, rules), styleOf({}), seed);
  const kinds = rules.things.map(({ name }) => name);
  return { isKept: level.missed.length === 0, hasCells: hasCells(map.layout), kinds: placedKindsIn(level, kinds) };
}

const MAPS_TO_CURE = 10;

/** `map` is as it was read. */
function curesOn(map: Survey, { survey, rules }: Choice): Flaws["cures"] {
  const tried = Object.entries(CURES).flatMap(([kind, { mending, doorwaysIn }]) => {
    const before = rules.mending.includes(mending) ? 0 : doorwaysIn(survey.open).length;
    if (before === 0) return [];
    return [[kind, [before, doorwaysIn(mendLayout(map.open, [...rules.mending, mending])).length]]];
  });
  return Object.fromEntries(tried);
}

function flawsOf(choice: Choice): Flaws {
  const map = choice.survey;
  const faults: Flaws["faults"] = {};
  for (const { kind, message } of [...findFaults(choice, shortfallOf(choice).broken), ...findOddities(map)]) {
    faults[kind] ??= { count: 0, first: message };
    faults[kind].count++;
  }
  const unreachable = countUnreachable(map);
  const isOneRoom = map.dungeon.rooms.length === 1;
  const unusedSockets = map.layout.grid.unusedSockets.length;
  return { unreachable, lostStorey: unreachable > 0 ? lostStoreyOf(map) : undefined, isOneRoom, unusedSockets, faults };
}

function lostStoreyOf({ dungeon, routes }: Survey): number | undefined {
  const storeys = dungeon.rooms.map(({ y }) => storeyOfRow(dungeon, y));
  const reached = new Set(routes.order.map((room) => storeys[room]));
  return storeys.find((storey) => !reached.has(storey));
}

export const unsoundIn = (faults: Flaws["faults"]): number =>
  (faults.corner?.count ?? 0) + (faults["along-wall"]?.count ?? 0);

function mendedFlaws(map: Survey, { survey, rules }: Choice): Flaws["mended"] {
  if (REPAIRS.every((kind) => rules.mending.includes(kind))) return undefined;
  const choice = chooseUnder(map, { ...rules, mending: [...new Set([...rules.mending, ...REPAIRS])] });
  const madeAnyway = new Set(survey.dungeon.edits.map(({ x, y }) => `${x} ${y}`));
  const edits = choice.survey.dungeon.edits.filter(({ x, y }) => !madeAnyway.has(`${x} ${y}`)).length;
  if (edits === 0) return undefined;
  const { unreachable, faults } = flawsOf(choice);
  return { edits, unsound: unsoundIn(faults), unreachable };
}
