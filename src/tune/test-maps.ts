import { digest } from "../base/digest.ts";
import { inOrder } from "../base/flow.ts";
import { roomsOf } from "../base/request.ts";
import { bucketIndex } from "../core/preset/rules.ts";
import type { Aims } from "../evaluate/aims.ts";
import { aimsFor, NO_AIMS, statisticsOf } from "../evaluate/aims.ts";
import type { Picks, Way } from "../evaluate/judge.ts";
import type { Picker, Step } from "../evaluate/picker.ts";
import { forAllSizes, isGoalsStep } from "../evaluate/picker.ts";
import type { Failure } from "../evaluate/result.ts";
import type { Duel } from "../evaluate/shipping.ts";
import { factsFor } from "../evaluate/statistic.ts";
import { sliceTables, type Table } from "../evaluate/table.ts";
import { Tally } from "../evaluate/tally.ts";
import { conditionOf } from "../evaluate/vacancies.ts";
import type { SettingsBySource } from "../level/preset.ts";
import type { Watch } from "../maps/map-source.ts";
import type { Chunk, RunMaps } from "../maps/run-maps.ts";
import type { Plan } from "./plan.ts";
import { chunksOf } from "./plan.ts";

/** A picker on the test maps. */
export interface Entrant {
  picker: Picker;
  /** In a cross-validation, what stands for a tuned picker on each fold: that which was found without it. */
  folds?: Picker[];
  /** Undefined for today's. */
  settings?: SettingsBySource;
  /** Set where it meets only so many of each source's maps. */
  limit?: number;
}

interface Entry extends Entrant {
  explained?: boolean;
  /** Set where its aims are measured, for which a bot may have to play its levels. */
  aimed?: boolean;
}

/** Told of the picks of two entrants on the same maps. */
type Spectator = (source: number, own: Picks, rival: Picks) => void;

/**
 * One bucket's test maps. They pass by once and are not kept, so every question is asked beforehand, and its tallies
 * fill as they pass.
 */
export class TestMaps {
  readonly aims: Aims;
  /** Set once a generated map was asked for, or came out, at the size of another bucket. */
  strays = false;
  readonly #errors = new Map<string, string>();
  readonly #entries = new Map<string, Entry>();
  readonly #tallies = new Map<string, Tally[]>();
  readonly #spectators: { own: Entry; rival: Entry; see: Spectator }[] = [];
  /** By source, the maps that have been handed to the threads. */
  readonly #passed: number[];

  constructor(
    readonly maps: RunMaps,
    readonly bucket: number,
  ) {
    this.aims = aimsFor(maps.study, bucket);
    this.#passed = maps.sources.map(() => 0);
  }

  #enter({ picker, folds, settings, limit }: Entrant): Entry {
    const entry = { picker, folds: folds?.length ? folds : undefined, settings, limit };
    const key = JSON.stringify(entry);
    if (!this.#entries.has(key)) this.#entries.set(key, entry);
    return this.#entries.get(key) as Entry;
  }

  watch(entrant: Entrant, rival: Entrant, see: Spectator): void {
    this.#spectators.push({ own: this.#enter(entrant), rival: this.#enter(rival), see });
  }

  /** A tally for each source. Its gain is over the `rival`. */
  tally(entrant: Entrant, rival = entrant, { explained = false, shapes = false, aimed = false } = {}): Tally[] {
    const { goals, sources } = this.maps.study;
    const key = JSON.stringify([this.#enter(entrant), this.#enter(rival), explained, shapes, aimed], (name, value) =>
      name === "explained" || name === "aimed" ? undefined : value,
    );
    const known = this.#tallies.get(key);
    if (known) return known;
    this.#enter(entrant).explained ||= explained;
    this.#enter(entrant).aimed ||= aimed;
    const tallies = sources.map(
      ({ name }) =>
        new Tally({
          aims: aimed ? this.aims : NO_AIMS,
          source: name,
          shapes,
          ...(explained && { goals, pickers: forAllSizes(entrant.picker) }),
        }),
    );
    this.#tallies.set(key, tallies);
    this.watch(entrant, rival, (source, own, other) => {
      for (let map = 0; map < own.ids.length; map++) tallies[source].add(own, map, other);
    });
    return tallies;
  }

  duel(entrant: Entrant, rival: Entrant, withAims = true): Duel {
    const aimed = withAims && statisticsOf(this.aims).length > 0;
    return { own: this.tally(entrant, rival, { aimed }), rival: aimed ? this.tally(rival, rival, { aimed }) : [] };
  }

  /** Works on the threads, and gives the function that counts the outcome. */
  async judge({ source, table, fold = 0 }: Chunk & { fold?: number }, watch: Watch): Promise<() => void> {
    const { maps, bucket } = this;
    const before = this.#passed[source];
    this.#passed[source] += table.ids.length;
    const picks = new Map<Entry, Picks>();
    const entries = [...this.#entries.values()];
    const groundOf = ({ settings, limit }: Entry) => JSON.stringify([settings, limit]);
    const grounds = [...new Set(entries.map(groundOf))].map((ground) =>
      entries.filter((entry) => groundOf(entry) === ground),
    );
    await Promise.all(
      grounds.map(async (group) => {
        const { settings, limit = Infinity } = group[0];
        const today = sliceTables([table], 0, limit - before);
        if (today.length === 0) return;
        const ways = group.map((entry) => this.#wayOf(entry, fold));
        const {
          tables,
          picks: judged,
          error,
        } = await maps.judge(source, today, ways, settings && { split: "test", bucket, settings }, watch);
        if (error !== undefined) this.#errors.set(digest(settings), error);
        if (limit === Infinity) this.strays ||= tables.some((own) => this.#hasStrays(own));
        for (const [at, entry] of group.entries()) picks.set(entry, judged[at]);
      }),
    );
    return () => {
      for (const { own, rival, see } of this.#spectators)
        if (picks.has(own)) see(source, picks.get(own) as Picks, picks.get(rival) as Picks);
    };
  }

  #hasStrays({ ids, keys, rooms }: Table): boolean {
    const isOther = (size: number) => bucketIndex(this.maps.study.buckets, size) !== this.bucket;
    return keys.length === 0 && (rooms.some(isOther) || ids.some((id) => isOther(roomsOf(id))));
  }

  /** The generator's failure under some settings, if it had one. */
  failureUnder(settings: SettingsBySource | undefined): Failure[] {
    const error = settings && this.#errors.get(digest(settings));
    return settings && error !== undefined ? [{ settings, error }] : [];
  }

  #wayOf({ picker, folds, explained, aimed }: Entry, fold: number): Way {
    const goals = explained ? this.maps.study.goals : undefined;
    const facts = [
      ...(goals ?? []).map((goal) => conditionOf(goal).fact),
      ...(aimed ? factsFor(statisticsOf(this.aims)) : []),
    ];
    return {
      pickers: forAllSizes(folds?.[fold] ?? picker),
      detail: { facts, explain: goals, enforced: picker.rule.find(isGoalsStep) },
    };
  }
}

/** Lets the test maps pass before the buckets that have questions. */
export async function passTestMaps(
  plans: Plan[],
  tests: (TestMaps | undefined)[],
  maps: RunMaps,
  watch: Watch,
  remaking = watch,
): Promise<void> {
  const judged = inOrder(chunksOf(plans, "test", maps, watch), maps.pool.size + 1, async (chunk) =>
    tests[chunk.bucket]?.judge(chunk, remaking),
  );
  for await (const count of judged) count?.();
}

/** The entrant's weights under another rule, and today's settings. */
export const underRule = ({ picker, folds }: Entrant, rule: Step[]): Entrant => ({
  picker: { ...picker, rule },
  folds: folds?.map((own) => ({ ...own, rule })),
});
