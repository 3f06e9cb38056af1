// The core as the translator holds it: typed, checked, and free of TypeScript's own ways.

export type Type =
  | { kind: "int" | "number" | "boolean" | "string" | "json" | "id" | "void" | "wholes" | "numbers" }
  /** An `object` is a JSON object, with texts for keys. */
  | { kind: "list" | "set" | "object"; item: Type }
  | { kind: "map"; key: Type; item: Type }
  | { kind: "record" | "function"; name: string };

export const INT: Type = { kind: "int" };
export const NUMBER: Type = { kind: "number" };
export const BOOLEAN: Type = { kind: "boolean" };
export const STRING: Type = { kind: "string" };
export const JSON_VALUE: Type = { kind: "json" };
export const VOID: Type = { kind: "void" };

export function typeText(type: Type): string {
  if (type.kind === "map") return `map of ${typeText(type.key)} to ${typeText(type.item)}`;
  return "item" in type ? `${type.kind} of ${typeText(type.item)}` : "name" in type ? type.name : type.kind;
}

export const sameType = (a: Type, b: Type): boolean => typeText(a) === typeText(b);

/**
 * A `builtIn` is an operator, a method or a function of the runtime, which each language spells in its own way. An
 * `invoke` calls the function that its first part holds. The parts of a `record` or an `object` go with its `keys`.
 */
export type Expression = { type: Type; parts: Expression[] } & (
  | { kind: "literal"; value: number | string | boolean | null }
  | { kind: "local" | "constant" | "function" | "field" | "call" | "builtIn" | "binary"; name: string }
  | { kind: "record" | "object"; keys: string[] }
  | { kind: "invoke" | "list" | "text" | "choice" | "not" }
);

export const literal = (value: number | string | boolean | null, type: Type): Expression => ({
  kind: "literal",
  value,
  type,
  parts: [],
});
export const local = (name: string, type: Type): Expression => ({ kind: "local", name, type, parts: [] });
export const builtIn = (name: string, type: Type, ...parts: Expression[]): Expression => ({
  kind: "builtIn",
  name,
  type,
  parts,
});

/** The comment lines before something, with "" for a blank line, and its file and line. */
export interface Placed {
  notes: string[];
  place: string;
}

/** Each has the expressions that it evaluates first, and the blocks that it may then run. */
export type Statement = Placed & { values: Expression[]; blocks: Statement[][] } & (
    | { kind: "declare"; name: string; type: Type; annotated: boolean }
    /** Its values are the target and the new value. `operator` is "=", "+=" or the like. */
    | { kind: "assign"; operator: string }
    /** Its values are the first, the bound and the step. */
    | { kind: "count"; name: string; comparison: string }
    | { kind: "each"; name: string; type: Type }
    /** Its blocks are one statement, and what follows if that refuses. `name` holds the message there. */
    | { kind: "try"; name: string }
    | { kind: "do" | "if" | "while" | "return" | "refuse" | "break" | "continue" }
  );

export interface Named {
  name: string;
  type: Type;
}

export interface Field extends Named {
  doc: string[];
  optional: boolean;
}

interface Declared extends Placed {
  name: string;
  doc: string[];
  file: string;
}

/** `fields` begin with those of its `base`. `json` is set on what the game gets, and is its name there. */
export interface RecordType extends Declared {
  kind: "record";
  base: string | undefined;
  fields: Field[];
  json: string | undefined;
}

export interface Signature extends Declared {
  parameters: Named[];
  result: Type;
}

export interface FunctionType extends Signature {
  kind: "signature";
}

export interface Routine extends Signature {
  kind: "routine";
  body: Statement[];
}

export interface Constant extends Declared {
  kind: "constant";
  value: Expression;
}

export type Declaration = RecordType | FunctionType | Routine | Constant;

/** The declarations by name. A file's come after those of the files that it imports. */
export type Program = Map<string, Declaration>;

/** The source is not plain. The message begins with its file and line. */
export class NotPlain extends Error {}

/** An expression and all its parts, each before its own parts. */
export function within(expression: Expression): Expression[] {
  const all: Expression[] = [];
  const visit = (part: Expression) => {
    all.push(part);
    part.parts.forEach(visit);
  };
  visit(expression);
  return all;
}

export const statementsIn = (block: Statement[]): Statement[] =>
  block.flatMap((statement) => [statement, ...statement.blocks.flatMap(statementsIn)]);

export const expressionsIn = (block: Statement[]): Expression[] =>
  statementsIn(block).flatMap(({ values }) => values.flatMap(within));

const namesIn = (type: Type): string[] => ("item" in type ? namesIn(type.item) : "name" in type ? [type.name] : []);

function namesUsedBy(declaration: Declaration): string[] {
  if (declaration.kind === "record")
    return [declaration.base ?? [], ...declaration.fields.map(({ type }) => namesIn(type))].flat();
  const used = (expression: Expression) => [
    ...namesIn(expression.type),
    ...(expression.kind === "constant" || expression.kind === "function" || expression.kind === "call"
      ? [expression.name]
      : []),
  ];
  if (declaration.kind === "constant") return within(declaration.value).flatMap(used);
  return [
    ...[...declaration.parameters.map(({ type }) => type), declaration.result].flatMap(namesIn),
    ...(declaration.kind === "routine" ? expressionsIn(declaration.body).flatMap(used) : []),
  ];
}

/** Only what some functions need. */
export function partFor(program: Program, calls: string[]): Program {
  const needed = new Set(calls);
  for (const name of needed) {
    const declaration = program.get(name);
    if (!declaration) throw new NotPlain(`the core has no "${name}".`);
    for (const used of namesUsedBy(declaration)) needed.add(used);
  }
  return new Map([...program].filter(([name]) => needed.has(name)));
}
