import { groupBy } from "../base/collections.ts";
import { sum } from "../stats/averages.ts";

/** A hero at the start of a floor. */
export interface Hero {
  /** The game that began on the first floor. A hero may play on more than once, so several can share it. */
  game: number;
  /** What the bot answered with on the floor before, as JSON. Undefined for a new hero. */
  state?: string;
}

/** With fewer games than this behind them, a floor's levels give no figure. */
export const FEWEST_GAMES = 20;

export const newHeroes = (count: number): Hero[] => Array.from({ length: count }, (_, game) => ({ game }));

/** So many of some heroes, in turn, which keeps a deep floor's figures as exact as the first's. `offset`, from 0 to 1, decides who begins. */
export const drawHeroes = (heroes: Hero[], count: number, offset: number): Hero[] =>
  Array.from(
    { length: heroes.length && count },
    (_, at) => heroes[(at + Math.floor(offset * heroes.length)) % heroes.length],
  );

/** How many games some heroes are worth, given that those of one game have a past in common (Kish's effective size). */
export function gamesAmong(heroes: Hero[]): number {
  const squares = sum(groupBy(heroes, ({ game }) => game).map(({ length }) => length ** 2));
  return squares > 0 ? Math.floor(heroes.length ** 2 / squares) : 0;
}
