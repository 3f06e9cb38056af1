/** One setting as a ladder of values; a point is a rung on each. */
export type Point = number[];

export interface Heat<Entrant> {
  /** How many rungs each setting has. */
  sizes: number[];
  /** The rising sample sizes on which points meet; the last is the full one. */
  stages: number[];
  /** The loss to beat, at the full size. */
  standard: number;
  /** A gain this small would not show on the test maps. */
  resolution: number;
  random(): number;
  /** Undefined stops the race. `leader` is the best entrant so far, if any has beaten the standard. */
  measure(point: Point, maps: number, leader: Entrant | undefined): Promise<Entrant | undefined>;
}

interface Placed<Entrant> {
  point: Point;
  entrant: Entrant;
}

const PATIENCE = 4;

/**
 * Searches a grid whose points are costly and noisy to measure, as losses from 0 to 1. Each round races a field of
 * new points over growing samples, and the field closes in on the best while rounds bring nothing. The race ends
 * after several such rounds in a row, or when the grid is used up. Returns those measured in full, best first.
 */
export async function race<Entrant extends { loss: number }>(heat: Heat<Entrant>): Promise<Placed<Entrant>[]> {
  const { sizes, stages, resolution } = heat;
  const tried = new Set<string>();
  const finishers: Placed<Entrant>[] = [];
  const byLoss = (a: Placed<Entrant>, b: Placed<Entrant>) => a.entrant.loss - b.entrant.loss;
  const bar = () => Math.min(heat.standard, finishers[0]?.entrant.loss ?? Infinity);

  for (let idle = 0; idle < PATIENCE && bar() > resolution; ) {
    const before = bar();
    let field = enter(heat, finishers[0]?.point, 0.5 / (1 + idle), 6 + 2 * sizes.length, tried);
    if (field.length === 0) break;
    for (const maps of stages) {
      const placed: Placed<Entrant>[] = [];
      for (const point of field) {
        const leader = bar() < heat.standard ? finishers[0].entrant : undefined;
        const entrant = await heat.measure(point, maps, leader);
        if (!entrant) return finishers;
        placed.push({ point, entrant });
        if (maps === stages.at(-1)) finishers.splice(0, Infinity, ...[...finishers, { point, entrant }].sort(byLoss));
      }
      const best = Math.min(bar(), ...placed.map(({ entrant }) => entrant.loss));
      const close = placed.sort(byLoss).filter(({ entrant }) => !isClearlyWorse(entrant.loss, best, maps));
      field = close.slice(0, Math.ceil(field.length / 2)).map(({ point }) => point);
    }
    idle = before - bar() > resolution ? 0 : idle + 1;
  }
  return finishers;
}

/** By more than two standard errors, taking the largest variance that a loss from 0 to 1 can have. */
function isClearlyWorse(loss: number, best: number, maps: number): boolean {
  return loss - best > 2 * Math.sqrt((loss * (1 - loss) + best * (1 - best)) / maps);
}

/** Points not tried before: most within `reach` of the centre, and some anywhere. */
function enter(
  { sizes, random }: Heat<unknown>,
  centre: Point | undefined,
  reach: number,
  count: number,
  tried: Set<string>,
): Point[] {
  // The best setting is often an end of its range, so draws overshoot a little and are held at the ends.
  const held = (rung: number, size: number) => Math.min(size - 1, Math.max(0, Math.round(rung)));
  const anywhere = () => sizes.map((size) => held((random() * 1.2 - 0.1) * size - 0.5, size));
  const near = (from: Point) =>
    sizes.map((size, at) => {
      const moves = random() < Math.max(0.4, 1 / sizes.length);
      return moves ? held(from[at] + (2 * random() - 1) * Math.max(1.5, reach * size), size) : from[at];
    });
  const field: Point[] = [];
  for (let draw = 0; draw < 50 * count && field.length < count; draw++) {
    const point = centre && draw % 5 !== 4 ? near(centre) : anywhere();
    if (!tried.has(String(point))) field.push(point);
    tried.add(String(point));
  }
  return field;
}
