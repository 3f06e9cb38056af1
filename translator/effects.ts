import {
  type Expression,
  expressionsIn,
  type Program,
  type Routine,
  type Statement,
  statementsIn,
  type Type,
  typeText,
  within,
} from "./program.ts";

// What a piece of code may read and change. Two things of one type are taken to be the same thing, unless one of them is new.

/** `what` is a variable, a field, or the size or the items of a type of collection. `owner` is the variable that holds the thing. */
interface Access {
  what: string;
  owner?: string;
}

export interface Effects {
  reads: Access[];
  changes: Access[];
}

/** A refusal counts as a change, since the first one ends the call. */
const REFUSAL: Access = { what: "refusal" };

const ADDS = new Set(["push", "setAdd", "mapSet"]);
const SIZES = new Set(["count", "setHas", "mapHas", "mapKeys", "objectKeys"]);
const MAKES = new Set(["setOf", "mapOf", "wholes", "numbers", "copy", "listBetween", "sortedWholes"]);

const isCollection = (type: Type) => "item" in type || type.kind === "wholes" || type.kind === "numbers";
const isNew = (value: Expression) =>
  value.kind === "builtIn" ? MAKES.has(value.name) : ["list", "record", "object"].includes(value.kind);

function joined(all: Effects[]): Effects {
  const reads = new Map<string, Access>();
  const changes = new Map<string, Access>();
  for (const effects of all) {
    for (const access of effects.reads) reads.set(`${access.what}/${access.owner}`, access);
    for (const access of effects.changes) changes.set(`${access.what}/${access.owner}`, access);
  }
  return { reads: [...reads.values()], changes: [...changes.values()] };
}

export const mayRefuse = ({ changes }: Effects): boolean => changes.some(({ what }) => what === REFUSAL.what);

/** The effects of the code inside one function. */
export class RoutineEffects {
  /** The variables that always hold something made here, and the parameters that are never assigned. */
  readonly #made = new Set<string>();
  readonly #given: string[];
  /** The variables that were made here, and that nothing else can refer to. */
  readonly #unshared: Set<string>;
  /** The functions that it calls, and the types of the held functions that it calls. */
  readonly callees: string[];

  constructor(
    readonly routine: Routine,
    /** By function: what its callers see of it. A parameter that owns something is known by its position. */
    readonly summaries: Map<string, Effects>,
  ) {
    const statements = statementsIn(routine.body);
    const assigned = new Set<string>();
    for (const statement of statements) {
      const [first] = statement.values;
      if (statement.kind === "declare") (isNew(first) ? this.#made : assigned).add(statement.name);
      else if (statement.kind === "each") assigned.add(statement.name);
      else if (statement.kind === "assign" && first.kind === "local") assigned.add(first.name);
    }
    for (const name of assigned) this.#made.delete(name);
    this.#given = routine.parameters.map(({ name }) => (assigned.has(name) ? "" : name));
    const expressions = expressionsIn(routine.body);
    this.callees = expressions.flatMap((value) =>
      value.kind === "call" ? value.name : value.kind === "invoke" ? typeText(value.parts[0].type) : [],
    );
    const handedOn = [
      ...expressions.flatMap(({ kind, parts }) => parts.slice(kind === "builtIn" || kind === "field" ? 1 : 0)),
      ...statements.flatMap(({ kind, values }) => (kind === "declare" || kind === "assign" ? values : [])),
    ];
    this.#unshared = new Set(this.#made);
    for (const value of handedOn) if (value.kind === "local") this.#unshared.delete(value.name);
  }

  /** Whether the `first` changes something that the `second` reads or changes. */
  disturbs(first: Effects, second: Effects): boolean {
    const areApart = (one?: string, other?: string) =>
      one !== undefined && (this.#unshared.has(one) || (this.#made.has(one) && other !== undefined));
    return first.changes.some(({ what, owner }) =>
      [...second.reads, ...second.changes].some(
        (other) =>
          other.what === what &&
          (owner === other.owner || !(areApart(owner, other.owner) || areApart(other.owner, owner))),
      ),
    );
  }

  ofExpression(value: Expression): Effects {
    return joined(within(value).map((part) => this.ofOperation(part)));
  }

  /** The effects of an expression, once its parts are worked out. */
  ofOperation(value: Expression): Effects {
    if (value.kind === "local") return { reads: [{ what: `variable ${value.name}` }], changes: [] };
    if (value.kind === "field") return { reads: [this.#access(`field ${value.name}`, value.parts[0])], changes: [] };
    if (value.kind === "call") return this.#ofCall(value.name, value.parts);
    if (value.kind === "invoke") return this.#ofCall(typeText(value.parts[0].type), value.parts.slice(1));
    const [subject] = value.parts;
    if (value.kind !== "builtIn" || !subject || !isCollection(subject.type) || value.name === "arrayLength")
      return { reads: [], changes: [] };
    const [size, items] = this.#contents(subject);
    if (ADDS.has(value.name)) return { reads: [], changes: value.name === "mapSet" ? [size, items] : [size] };
    if (value.name === "reverse") return { reads: [], changes: [items] };
    return { reads: SIZES.has(value.name) ? [size] : value.name === "itemAt" ? [items] : [size, items], changes: [] };
  }

  /** What a loop over a collection reads. */
  ofContents(collection: Expression): Effects {
    return { reads: this.#contents(collection), changes: [] };
  }

  ofBlock(block: Statement[]): Effects {
    const all = expressionsIn(block).map((value) => this.ofOperation(value));
    for (const { kind, values } of statementsIn(block)) {
      if (kind === "refuse") all.push({ reads: [], changes: [REFUSAL] });
      if (kind === "assign") all.push({ reads: [], changes: this.ofOperation(values[0]).reads });
      if (kind === "each") all.push(this.ofContents(values[0]));
    }
    return joined(all);
  }

  summary(): Effects {
    const visible = (accesses: Access[]) =>
      accesses
        .filter(({ what, owner = "" }) => !what.startsWith("variable ") && !this.#made.has(owner))
        .map(({ what, owner }) => ({ what, owner: owner && String(this.#given.indexOf(owner)) }));
    const { reads, changes } = this.ofBlock(this.routine.body);
    return { reads: visible(reads), changes: visible(changes) };
  }

  #access(what: string, holder: Expression | undefined): Access {
    const isKnown = holder?.kind === "local" && (this.#made.has(holder.name) || this.#given.includes(holder.name));
    return { what, owner: isKnown ? holder.name : undefined };
  }

  #contents(collection: Expression): Access[] {
    return ["size", "items"].map((aspect) => this.#access(`${aspect} of ${typeText(collection.type)}`, collection));
  }

  #ofCall(name: string, given: Expression[]): Effects {
    const { reads = [], changes = [] } = this.summaries.get(name) ?? {};
    const here = ({ what, owner }: Access) => this.#access(what, given[Number(owner)]);
    return { reads: reads.map(here), changes: changes.map(here) };
  }
}

/** The effects of each function of a program. A call of a held function may do what any function of that type does. */
export function effectsIn(program: Program): RoutineEffects[] {
  const summaries = new Map<string, Effects>();
  const declarations = [...program.values()];
  const all = declarations.flatMap((routine) =>
    routine.kind === "routine" ? new RoutineEffects(routine, summaries) : [],
  );
  const bodies = declarations.flatMap((declaration): Statement[] => {
    if (declaration.kind === "constant")
      return [{ ...declaration, kind: "do", values: [declaration.value], blocks: [] }];
    return declaration.kind === "routine" ? declaration.body : [];
  });
  const held = expressionsIn(bodies).filter((value) => value.kind === "function");
  const sizeOf = ({ reads, changes }: Effects) => reads.length + changes.length;
  const add = (name: string, more: Effects): string[] => {
    const before = summaries.get(name) ?? joined([]);
    const after = joined([before, more]);
    summaries.set(name, after);
    return sizeOf(after) > sizeOf(before) ? [name] : [];
  };
  // A function is summed up again only when one that it calls has grown.
  for (let stale = all; stale.length > 0; ) {
    const grown = new Set([
      ...stale.flatMap((effects) => add(effects.routine.name, effects.summary())),
      ...held.flatMap((value) =>
        "name" in value ? add(typeText(value.type), summaries.get(value.name) as Effects) : [],
      ),
    ]);
    stale = all.filter(({ callees }) => callees.some((name) => grown.has(name)));
  }
  return all;
}
