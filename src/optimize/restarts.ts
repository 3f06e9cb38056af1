import type { NelderMead } from "./nelder-mead.ts";

/** Several searches that move in step, as one ask/tell search, so that each round is one batch of work. */
export class Restarts<Loss> {
  constructor(readonly searches: NelderMead<Loss>[]) {}

  /** The points to evaluate next, each with the position of the search that asks. */
  ask(): { point: number[]; restart: number }[] {
    return this.searches.flatMap((search, restart) => search.ask().map((point) => ({ point, restart })));
  }

  tell(losses: Loss[]): void {
    const left = [...losses];
    for (const search of this.searches) search.tell(left.splice(0, search.ask().length));
  }
}
