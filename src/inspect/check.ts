import { pickersOf } from "../evaluate/judge.ts";
import type { Estimate } from "../evaluate/statistics.ts";
import { amountOf, type Mean, median, rateOf, sum } from "../evaluate/statistics.ts";
import { Tally } from "../evaluate/tally.ts";
import { joinReadings, NOTHING_READ } from "../execute/reading.ts";
import { conditionText } from "../level/condition.ts";
import { bucketIndex } from "../level/preset.ts";
import type { Side, StudyMaps } from "../maps/study-maps.ts";
import type { Address } from "../sources/batch.ts";
import { addressOf } from "../sources/batch.ts";
import type { Finding } from "./findings.ts";
import { findingsOf } from "./findings.ts";
import type { Symptom } from "./symptoms.ts";
import { SYMPTOM_FACTS, Symptoms } from "./symptoms.ts";

const USUAL_MAPS = 200;

/** One source's maps in one bucket. A figure is null where no map could supply it. */
export interface Checked {
  name: string;
  source: string;
  maps: number;
  unusable: number;
  /** The loss under the study's goals; without goals, the share of maps with a failure, a fault or a lost room. */
  bad: Estimate | null;
  meanDepth: Estimate | null;
  leafShare: Estimate | null;
  failures: Estimate | null;
  noFinalRoom: Estimate | null;
  /** `typical` is the nearest that the median map comes to meeting it, among the rooms that reach it. */
  skipped: { condition: string; rate: Estimate | null; typical: number }[];
  tooClose: Estimate | null;
  unreachable: Estimate | null;
  doorFaults: Estimate | null;
  unsoundDoorways: number;
  /** `unmet` is the share of maps on which no candidate meets it. */
  goals: { goal: string; missed: Estimate | null; unmet: number }[];
  findings: Finding[];
  worst: { address: Address; why: string[] }[];
}

/** Picks on a batch of each source's maps, and tallies what is wrong with them. */
export async function check(
  maps: StudyMaps,
  side: Side,
  count?: number,
): Promise<{ buckets: Checked[]; problems: string[] }> {
  const { goals, buckets, sources } = maps.study;
  const pickers = pickersOf(side.preset);
  const tallies = sources.map(() =>
    buckets.map(() => ({ tally: new Tally(goals, pickers), symptoms: new Symptoms(goals, pickers) })),
  );
  const readings = sources.map(() => NOTHING_READ);
  const asked = { faults: true, detail: { facts: SYMPTOM_FACTS, reasons: true } };
  for await (const { source, batch, sides } of maps.judgeFresh([side], { maps: count, usual: USUAL_MAPS }, asked)) {
    const [judged] = sides;
    readings[source] = joinReadings(readings[source], judged.reading);
    judged.picks.rooms.forEach((rooms, map) => {
      const { tally, symptoms } = tallies[source][bucketIndex(buckets, rooms)];
      symptoms.add(judged, map, addressOf(batch, map), tally.add(judged.picks, map));
    });
  }
  return {
    buckets: tallies.flatMap((own, source) =>
      own.map(({ tally, symptoms }, at) => ({
        name: buckets[at].name,
        source: sources[source].name,
        ...figuresOf(tally, symptoms),
      })),
    ),
    problems: readings.flatMap(({ problems }) => problems),
  };
}

function figuresOf(tally: Tally, symptoms: Symptoms): Omit<Checked, "name" | "source"> {
  const rate = (figure: Mean) => (figure.count > 0 ? rateOf([figure]) : null);
  const count = (kind: Symptom) => symptoms.seen.get(kind)?.count ?? 0;
  return {
    maps: tally.maps,
    unusable: symptoms.unusable,
    bad: rate(tally.goals.length > 0 ? tally.loss : symptoms.flawed),
    meanDepth: symptoms.depth.count > 0 ? amountOf([symptoms.depth]) : null,
    leafShare: rate(symptoms.leaf),
    failures: rate(symptoms.failed),
    noFinalRoom: rate(symptoms.noFinalRoom),
    skipped: [...tally.conditions].map(([condition, own]) => ({
      condition,
      rate: rate(own.skipped),
      typical: median(own.nearest),
    })),
    tooClose: rate(symptoms.tooClose),
    unreachable: rate(symptoms.unreachable),
    doorFaults: rate(symptoms.doorFaults),
    unsoundDoorways: count("corner") + count("along-wall"),
    goals: tally.goals.map(({ missed, absent }, at) => ({
      goal: conditionText(symptoms.goals[at]),
      missed: rate(missed),
      unmet: absent.mean,
    })),
    findings: findingsOf(tally, symptoms),
    worst: symptoms.worst.map(({ address, why }) => ({ address, why })),
  };
}

/** A share of fewer maps than this says too little to fail a build by. */
const FEWEST_TO_JUDGE = 30;

/** What has more bad maps than `most`. A bucket that is too small to judge alone is judged with the rest of its source. */
export function overLimit(buckets: Checked[], most: number): { name: string; source: string; bad: number }[] {
  return [...new Set(buckets.map(({ source }) => source))].flatMap((source) => {
    const own = buckets.flatMap(({ name, maps, bad, ...bucket }) =>
      bad && bucket.source === source ? { name, maps, bad: bad.mean } : [],
    );
    const alone = own.filter(({ maps }) => maps >= FEWEST_TO_JUDGE);
    const together = {
      name: own.map(({ name }) => name).join(" and "),
      bad: sum(own.map(({ maps, bad }) => maps * bad)) / sum(own.map(({ maps }) => maps)),
    };
    return [...alone, ...(alone.length < own.length ? [together] : [])]
      .filter(({ bad }) => bad > most + 1e-12)
      .map(({ name, bad }) => ({ name, source, bad }));
  });
}
