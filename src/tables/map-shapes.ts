import { factOf, MAP_PREFIX } from "../core/facts/facts.ts";
import type { Survey } from "../core/survey/survey.ts";
import { sum } from "../stats/averages.ts";
import { Mean } from "../stats/mean.ts";
import { joinColumns } from "./typed-arrays.ts";

/** The facts that say what a dungeon is like. The map's own values do so too. */
export const SHAPE_FACTS = ["rooms", "loops", "deadEnds", "deepest", "meanArea", "areaSpread", "specials"];

/** The most facts that are kept, counting the map's values. */
const MOST_FACTS = SHAPE_FACTS.length + 50;

/** By fact, its value in each of some maps. An unusable map has NaN for `rooms`. Empty where they were not asked for. */
export type Shapes = Record<string, Float32Array>;

/** Gathers the shapes of maps. */
export class ShapesBuilder {
  readonly #columns = new Map(SHAPE_FACTS.map((fact): [string, number[]] => [fact, []]));
  #maps = 0;

  add(map: Survey | undefined): void {
    const columns = this.#columns;
    for (const name of map?.dungeon.values.keys() ?? []) {
      if (!columns.has(MAP_PREFIX + name) && columns.size < MOST_FACTS)
        columns.set(MAP_PREFIX + name, new Array(this.#maps).fill(0));
    }
    for (const [fact, column] of columns) column.push(map ? factOf(map, fact)[0] : Number.NaN);
    this.#maps++;
  }

  build(): Shapes {
    return Object.fromEntries([...this.#columns].map(([fact, column]) => [fact, new Float32Array(column)]));
  }
}

/** The facts of every map, and then the others among `facts` by name. */
export const inShownOrder = (facts: string[]): string[] => [
  ...SHAPE_FACTS,
  ...[...new Set(facts)].filter((fact) => !SHAPE_FACTS.includes(fact)).sort(),
];

/** As `joinColumns`, for parts whose shapes may have different facts. A part that lacks a fact has 0 for it. */
export function joinWithShapes<Part extends { shapes: Shapes }>(parts: Part[]): Part {
  const all = parts.map(({ shapes }) => shapes);
  const facts = all[0]?.rooms ? inShownOrder(all.flatMap(Object.keys)).slice(0, MOST_FACTS) : [];
  const padded = (shapes: Shapes) =>
    Object.fromEntries(facts.map((fact) => [fact, shapes[fact] ?? new Float32Array(shapes.rooms.length)]));
  return joinColumns(parts.map((part) => ({ ...part, shapes: padded(part.shapes) })));
}

/** The means of the shapes of some usable maps. One that lacks a value has 0 for it. */
export class ShapeMeans {
  maps = 0;
  readonly #means = new Map<string, Mean>();

  static of(tables: { shapes: Shapes }[]): ShapeMeans {
    return new ShapeMeans().addAll(tables);
  }

  static blend(parts: [ShapeMeans, number][]): ShapeMeans {
    const blend = new ShapeMeans();
    for (const fact of new Set(parts.flatMap(([means]) => means.facts)))
      blend.#means.set(fact, Mean.blend(parts.map(([means, weight]) => [means.of(fact), weight])));
    blend.maps = sum(parts.map(([means]) => means.maps));
    return blend;
  }

  get facts(): string[] {
    return [...this.#means.keys()];
  }

  of(fact: string): Mean {
    const mean = this.#means.get(fact) ?? new Mean();
    mean.addZeros(this.maps - mean.independent);
    return mean;
  }

  add(shapes: Shapes, map: number): void {
    if (!(shapes.rooms?.[map] >= 0)) return;
    this.maps++;
    for (const fact in shapes) {
      if (!this.#means.has(fact) && this.#means.size < MOST_FACTS) this.#means.set(fact, new Mean());
      if (Number.isFinite(shapes[fact][map])) this.#means.get(fact)?.add(shapes[fact][map]);
    }
  }

  addAll(tables: { shapes: Shapes }[]): this {
    for (const { shapes } of tables) for (let map = 0; map < (shapes.rooms?.length ?? 0); map++) this.add(shapes, map);
    return this;
  }
}
