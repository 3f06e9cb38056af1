import { effectsIn, mayRefuse, type RoutineEffects } from "./effects.ts";
import {
  builtIn,
  type Expression,
  expressionsIn,
  local,
  NotPlain,
  type Program,
  type Statement,
  statementsIn,
  within,
} from "./program.ts";

// The languages differ in when they work something out, and how often. This refuses the code in which that would show,
// and tells the writers which loops need care.

/** Built-ins that some language spells with a part twice, or with one that it may skip. */
const REPEATS_PARTS = new Set(["quotient", "wholeQuotient", "mapGetLazily"]);

export function settleOrder(program: Program): void {
  for (const effects of effectsIn(program)) {
    for (const statement of statementsIn(effects.routine.body)) {
      const refuse = (why: string): never => {
        throw new NotPlain(`${statement.place}: ${why}`);
      };
      if (statement.kind === "count" && changesItsRange(statement, effects))
        refuse("this loop's body changes what it runs over. Take the bound into a const, or use while.");
      if (statement.kind === "each" && !settleLoop(statement, effects))
        refuse("this loop's body changes what it runs over. Loop over a list of the keys.");
      if (dependsOnOrder(statement, effects))
        refuse("the order of these calls matters, and the languages differ in it. Take each into a const first.");
    }
  }
}

/** Python and GDScript work a range out once. */
function changesItsRange(
  { name, values: [first, ...range], blocks }: Statement & { name: string },
  effects: RoutineEffects,
): boolean {
  const body = effects.ofBlock(blocks[0]);
  return [local(name, first.type), ...range]
    .map((value) => effects.ofExpression(value))
    .some((bound) => bound.changes.length > 0 || effects.disturbs(body, bound));
}

/** False for a loop over the keys of a Map that it may change, which only JavaScript can follow. */
function settleLoop(loop: Statement, effects: RoutineEffects): boolean {
  const [items] = loop.values;
  const isChanged = (collection: Expression) =>
    effects.disturbs(effects.ofBlock(loop.blocks[0]), effects.ofContents(collection));
  if (items.kind === "builtIn" && items.name === "mapKeys") return !isChanged(items.parts[0]);
  if (items.kind === "builtIn" && items.name === "objectKeys") {
    if (isOnlyATest(loop, effects)) items.name = "keysInAnyOrder";
  } else if (items.type.kind === "list" && isChanged(items)) loop.values[0] = builtIn("liveItems", items.type, items);
  return true;
}

/** Whether a loop does nothing but return one value, which is the same whichever of its items leads to that. */
function isOnlyATest(loop: Statement, effects: RoutineEffects): boolean {
  const statements = statementsIn(loop.blocks[0]);
  const [exit, ...others] = statements.filter(({ kind }) => kind !== "declare" && kind !== "if" && kind !== "continue");
  if (exit?.kind !== "return" || others.length > 0) return false;
  const inner = [loop, ...statements].flatMap((statement) => ("name" in statement ? statement.name : []));
  const tests = statements.flatMap((statement) => (statement === exit ? [] : statement.values));
  return (
    tests.every((value) => effects.ofExpression(value).changes.length === 0) &&
    !expressionsIn([exit]).some((value) => value.kind === "local" && inner.includes(value.name))
  );
}

function dependsOnOrder({ kind, values, ...rest }: Statement, effects: RoutineEffects): boolean {
  const of = (parts: Expression[]) => parts.map((part) => effects.ofExpression(part));
  const clash = (parts: Expression[]) =>
    of(parts).some((one, at, all) => all.some((other, place) => place !== at && effects.disturbs(one, other)));
  // GDScript makes a call that may refuse before all else in its statement.
  const isDrawnOut = (value: Expression) => value.kind === "call" && mayRefuse(effects.ofOperation(value));
  const leftOf = (value: Expression): Expression[] =>
    isDrawnOut(value) ? [] : [value, ...value.parts.flatMap(leftOf)];
  const isOvertaken = (parts: Expression[]) =>
    parts.some((later, at) => {
      const earlier = parts
        .slice(0, at)
        .flatMap(leftOf)
        .map((value) => effects.ofOperation(value));
      return of(within(later).filter(isDrawnOut)).some((call) =>
        earlier.some((before) => effects.disturbs(call, before) || effects.disturbs(before, call)),
      );
    });
  if (kind === "assign") {
    const [target, value] = values;
    const isPlain = "operator" in rest && rest.operator === "=";
    if (clash([...(isPlain ? target.parts : [target]), value])) return true;
  }
  return values.flatMap(within).some((value) => {
    if (value.kind === "builtIn" && REPEATS_PARTS.has(value.name))
      return of(value.parts.slice(0, 2)).some(({ changes }) => changes.length > 0);
    if (value.kind === "builtIn" || value.kind === "invoke") return clash(value.parts);
    const isInTurn = value.kind === "choice" || (value.kind === "binary" && ["&&", "||"].includes(value.name));
    return !isInTurn && isOvertaken(value.parts);
  });
}
