import { isDeepStrictEqual } from "node:util";
import { matchName } from "../core/base/names.ts";
import { quote } from "../core/base/text.ts";
import { InputError } from "../core/runtime.ts";
import type { Settings } from "../level/preset.ts";

// How a source's settings depend on each other: which are sent, and which go together.

/** A sum of products, compared with zero. A factor is a number or a setting's name. */
export interface Constraint {
  text: string;
  op: "<=" | ">=" | "<" | ">" | "==" | "!=";
  products: { times: (number | string)[]; over: (number | string)[] }[];
}

/** What another setting must be: a number that keeps to a constraint, or else one value or any other. */
export interface When {
  setting: string;
  test: Constraint | { value: unknown; is: boolean };
}

const NUMBER = /^(\d+\.?\d*|\.\d+)(e[-+]?\d+)?/i;

/** `names` are the settings that are numbers. */
export function parseConstraint(text: string, names: string[]): Constraint {
  const [left, op, right, ...more] = text.split(/([<>]=?|[=!]=)/);
  const refusal = new InputError(
    `${quote(text)} is not a constraint. Compare settings and numbers, with + - * and /, as in "max >= min + 2".`,
  );
  if (right === undefined || more.length > 0) throw refusal;
  const longestFirst = names.toSorted((a, b) => b.length - a.length);
  const productsIn = (side: string, sign: number) => {
    const products: Constraint["products"] = [];
    for (let rest = /^\s*[-+]/.test(side) ? side.trim() : `+${side}`; rest !== ""; ) {
      const [mark, operand] = [rest[0], rest.slice(1).trim()];
      const isNext = (name: string) => operand.startsWith(name) && !/^\w/.test(operand.slice(name.length));
      const word = longestFirst.find(isNext) ?? NUMBER.exec(operand)?.[0] ?? /^\w+/.exec(operand)?.[0];
      if (!word || !"+-*/".includes(mark)) throw refusal;
      const factor = names.includes(word) ? word : NUMBER.test(word) ? Number(word) : matchName("setting", word, names);
      if ("+-".includes(mark)) products.push({ times: [mark === "-" ? -sign : sign], over: [] });
      products[products.length - 1][mark === "/" ? "over" : "times"].push(factor);
      rest = operand.slice(word.length).trim();
    }
    return products;
  };
  return {
    text: text.trim(),
    op: op as Constraint["op"],
    products: [...productsIn(left, 1), ...productsIn(right, -1)],
  };
}

export const namesIn = ({ products }: Constraint): string[] =>
  products.flatMap(({ times, over }) => [...times, ...over]).filter((factor) => typeof factor === "string");

/** How far some settings are from keeping to a constraint, from 0 to 2. It does not bind where one that it names is not sent. */
export function breachOf(constraint: Constraint, settings: Settings): number {
  if (namesIn(constraint).some((name) => typeof settings[name] !== "number")) return 0;
  const product = (factors: (number | string)[]) =>
    factors.reduce(
      (all: number, factor) => all * (typeof factor === "number" ? factor : (settings[factor] as number)),
      1,
    );
  const parts = constraint.products.map(({ times, over }) => product(times) / product(over));
  const size = parts.reduce((all, part) => all + Math.abs(part), 0) || 1;
  const share = parts.reduce((all, part) => all + part, 0) / size;
  const sign = Math.abs(share) < 1e-12 ? "=" : share < 0 ? "<" : ">";
  const holds = constraint.op === "!=" ? sign !== "=" : constraint.op.includes(sign);
  return Number.isNaN(share) ? 2 : holds ? 0 : 1 + Math.abs(share);
}

/** What a generator is sent: the settings without those whose `when` fails. A `when` on one that is not sent fails. */
export function asSent({ ranges }: { ranges: Record<string, { when?: When[] }> }, settings: Settings): Settings {
  const isSent = (name: string): boolean =>
    Object.hasOwn(settings, name) &&
    ((Object.hasOwn(ranges, name) && ranges[name].when) || []).every(
      ({ setting, test }) =>
        isSent(setting) &&
        ("is" in test ? isDeepStrictEqual(test.value, settings[setting]) === test.is : breachOf(test, settings) === 0),
    );
  return Object.fromEntries(Object.entries(settings).filter(([name]) => isSent(name)));
}
