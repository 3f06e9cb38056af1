import type { Goal } from "../core/preset/goals.ts";
import { bucketIndex } from "../core/preset/parsed-preset.ts";
import { type Flaws, unsoundIn } from "../execute/pick-on-batch.ts";
import { missedText } from "../level/goal-words.ts";
import type { ThinReading } from "../level/looks-thin.ts";
import type { FlawKind } from "../level/oddities.ts";
import type { Mending } from "../level/preset.ts";
import type { Address } from "../sources/batch.ts";
import { Mean, TwinCounter } from "../stats/mean.ts";
import { LETDOWN_BITS } from "../tables/advice-columns.ts";
import { type PickersBySize, ruleText } from "../tables/picker.ts";
import { missedBy, type Picks } from "../tables/picks.ts";
import { type Letdown, letdownsOpenIn } from "./letdowns.ts";

const WORST_NAMED = 3;

export type Symptom =
  | Exclude<FlawKind, "crowded">
  | Letdown
  | "unused-socket"
  | "unreachable"
  | "no-final-room"
  | "one-room"
  | "alike"
  | "too-close";

/** The final room's facts that the symptoms go by. */
export const SYMPTOM_FACTS = ["depth", "depthShare", "leaf"];

/** The maps that mending would change and the cells in them; and unsound doorways and maps with unreachable rooms, before and after. */
export interface MendingGain {
  maps: number;
  edits: number;
  unsound: [number, number];
  unreachable: [number, number];
}

/** What is wrong with one source's maps in one bucket, beyond the goals. */
export class Symptoms {
  unusable = 0;
  /** The maps with a failure, a fault or anything broken. */
  readonly flawed = new Mean();
  readonly failed = new Mean();
  readonly noFinalRoom = new Mean();
  readonly unreachable = new Mean();
  readonly doorFaults = new Mean();
  readonly depth = new Mean();
  readonly leaf = new Mean();
  readonly tooClose = new Mean();
  readonly mending: MendingGain = { maps: 0, edits: 0, unsound: [0, 0], unreachable: [0, 0] };
  /** Over the maps on which its cure was tried: how many there were of a fault, and how many it left. */
  readonly cures = new Map<string, [before: number, after: number]>();
  /** Of the maps that look as if their walls were thin. */
  readonly thinReadings: ThinReading[] = [];
  /** The levels that were looked at for letdowns. */
  lookedAt = 0;
  readonly #letdowns: Letdown[];
  readonly #twins = new TwinCounter();
  /** The symptoms that occur, each with the first map that shows it. */
  readonly seen = new Map<Symptom, { maps: number; count: number; address: Address; detail?: string }>();
  readonly worst: { address: Address; why: string[]; rank: number }[] = [];

  constructor(
    readonly goals: Goal[],
    readonly pickers: PickersBySize,
    /** What the preset mends already. */
    readonly mends: Mending[],
  ) {
    this.#letdowns = letdownsOpenIn(goals);
  }

  /** `flaws` is undefined for an unusable map. */
  add(picks: Picks, flaws: Flaws | undefined, map: number, address: Address): void {
    const twins = this.#twins.add(picks.keys[map]);
    const final = picks.row[map] >= 0;
    const { faults = {}, unreachable = 0, isOneRoom, mended, cures = {} } = flaws ?? {};
    const unsound = unsoundIn(faults);
    const failed = !final || picks.skipped[map] !== 0;
    this.flawed.add(+(failed || unsound > 0 || picks.broken[map] !== 0 || faults.unwalkable !== undefined), twins);
    this.failed.add(+failed, twins);
    this.noFinalRoom.add(+!final, twins);
    if (!flaws) {
      this.unusable++;
      return;
    }

    this.unreachable.add(+(unreachable > 0), twins);
    this.doorFaults.add(+(unsound > 0), twins);
    for (const [kind, { count, first }] of Object.entries(faults)) this.#note(kind as Symptom, address, count, first);
    const { lostStorey } = flaws;
    const lost =
      lostStorey === undefined
        ? undefined
        : `nothing leads to storey ${lostStorey}, so check the "z" of its stairs and doors`;
    if (unreachable > 0) this.#note("unreachable", address, unreachable, lost);
    if (flaws.unusedSockets > 0) this.#note("unused-socket", address, flaws.unusedSockets);
    if (flaws.asThin) this.thinReadings.push(flaws.asThin);
    if (final) this.#addFinal(picks, map, address, twins);
    else this.#note(isOneRoom ? "one-room" : "no-final-room", address);
    for (const [kind, counts] of Object.entries(cures)) {
      const [before, after] = this.cures.get(kind) ?? [0, 0];
      this.cures.set(kind, [before + counts[0], after + counts[1]]);
    }
    const { mending } = this;
    mending.maps += +(mended !== undefined);
    mending.edits += mended?.edits ?? 0;
    [{ unsound, unreachable }, mended ?? { unsound, unreachable }].forEach((state, after) => {
      mending.unsound[after] += state.unsound;
      mending.unreachable[after] += +(state.unreachable > 0);
    });

    const named = <Item>(all: Item[], bits: number) => all.filter((_, at) => final && bits & (1 << at));
    const missed = final ? missedBy(picks, map, this.goals) : [];
    const skipped = named(this.pickers[bucketIndex(this.pickers, picks.rooms[map])].rule, picks.skipped[map]);
    const rank =
      (final ? 0 : 1000) +
      100 * missed.length +
      20 * skipped.length +
      5 * Math.min(10, unreachable) +
      Math.min(19, unsound);
    if (rank <= (this.worst[WORST_NAMED - 1]?.rank ?? 0)) return;
    const why = [
      !final && "no final room",
      missed.length > 0 && missedText(missed),
      skipped.length > 0 && `no room left meets the rule's ${ruleText(skipped)}`,
      unreachable > 0 && `unreachable rooms: ${unreachable}`,
      unsound > 0 && `unsound doorways: ${unsound}`,
    ].filter((reason) => reason !== false);
    this.worst.push({ address, why, rank });
    this.worst.sort((a, b) => b.rank - a.rank).splice(WORST_NAMED);
  }

  #addFinal({ facts, reasons, letdowns }: Picks, map: number, address: Address, twins: number): void {
    const close = facts.depth[map] < 3 || facts.depthShare[map] < 0.5;
    this.depth.add(facts.depth[map], twins);
    this.leaf.add(facts.leaf[map], twins);
    this.tooClose.add(+close, twins);
    this.lookedAt += letdowns[map] & LETDOWN_BITS.sampled;
    for (const kind of this.#letdowns) if (letdowns[map] & LETDOWN_BITS[kind]) this.#note(kind, address);
    // Hops are beside the point where the study goes by the walk and has a long one, or where the walk is the trouble.
    const goesByWalk = !this.#letdowns.includes("near-on-foot");
    if (close && !(letdowns[map] & (goesByWalk ? LETDOWN_BITS["far-on-foot"] : LETDOWN_BITS["near-on-foot"])))
      this.#note("too-close", address);
    if (reasons?.alike[map]) this.#note("alike", address);
  }

  #note(kind: Symptom, address: Address, count = 1, detail?: string): void {
    const symptom = this.seen.get(kind) ?? { maps: 0, count: 0, address, detail };
    this.seen.set(kind, symptom);
    symptom.maps++;
    symptom.count += count;
  }
}
