import { roomFacts } from "../../dist/src/level/index.js";

const COMPARE = {
  ">=": (a, b) => a >= b,
  "<=": (a, b) => a <= b,
  ">": (a, b) => a > b,
  "<": (a, b) => a < b,
  "==": (a, b) => a === b,
};

export function meets(facts, conditions) {
  return conditions
    .map((text) => text.split(" "))
    .every(([fact, op, value]) => COMPARE[op](facts[fact], Number(value)));
}

/** The rival: ten lines that filter the rooms by the goals. It finds a room, or the map is bad. */
export const plainFilter = (map, goals) =>
  roomFacts(map).find(
    ({ candidate, facts }) =>
      candidate && meets(facts, ["special == 0", "closable == 1", "unreachable == 0", ...goals]),
  );
