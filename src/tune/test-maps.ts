import { joinColumns } from "../evaluate/columns.ts";
import type { Detail, PicksBySource } from "../evaluate/judge.ts";
import type { Picker, Step } from "../evaluate/picker.ts";
import type { Estimate } from "../evaluate/statistics.ts";
import type { MapSet } from "../evaluate/table.ts";
import { gainIn, type Tally, tallyPicks } from "../evaluate/tally.ts";
import type { Pool } from "../execute/pool.ts";
import { Scorer } from "../maps/scorer.ts";
import type { Plan } from "./plan.ts";

/** A picker on the test maps. */
export interface Entrant {
  picker: Picker;
  /** In a cross-validation, what stands for a tuned picker on each fold: that which was found without it. */
  folds?: Picker[];
  /** Whether it meets the maps under the winner's settings, rather than today's. */
  remade?: boolean;
}

/** One bucket's test maps, under today's settings and, seed for seed, under the winner's. */
export class TestMaps {
  readonly #picks = new Map<string, Promise<PicksBySource>>();

  constructor(
    readonly today: MapSet,
    readonly remade: MapSet | undefined,
    readonly folds: Plan["folds"],
    readonly pool: Pool,
  ) {}

  picks({ picker, folds, remade }: Entrant, detail?: Detail): Promise<PicksBySource> {
    const maps = (remade && this.remade) || this.today;
    // In a cross-validation every picker meets the maps fold by fold, so that all picks stand in one order.
    const parts = this.folds.map(({ heldOut }, fold) => ({ maps: heldOut, picker: folds?.[fold] ?? picker }));
    if (parts.length === 0) parts.push({ maps, picker });
    const key = JSON.stringify([parts.map((part) => part.picker), Boolean(remade && this.remade), detail]);
    const picks =
      this.#picks.get(key) ??
      Promise.all(parts.map((part) => new Scorer(part.maps, this.pool).picks(part.picker, detail))).then((byPart) =>
        maps.map((_, source) => joinColumns(byPart.flatMap((part) => part[source] ?? []))),
      );
    this.#picks.set(key, picks);
    return picks;
  }

  async tally(entrant: Entrant, rival = entrant): Promise<Tally[]> {
    const [own, other] = await Promise.all([this.picks(entrant), this.picks(rival)]);
    return tallyPicks(own, { rival: other });
  }

  /** How much less the first loses. */
  async gain(entrant: Entrant, rival: Entrant): Promise<Estimate> {
    return gainIn(await this.tally(entrant, rival));
  }
}

/** The entrant's weights under another rule, and today's settings. */
export const underRule = ({ picker, folds }: Entrant, rule: Step[]): Entrant => ({
  picker: { ...picker, rule },
  folds: folds?.map((own) => ({ ...own, rule })),
});
