import {
  type Declaration,
  type Expression,
  NotPlain,
  type Program,
  type RecordType,
  type Statement,
  type Type,
} from "../program.ts";

/** How tightly some code binds. Bit operations stand apart, since the languages rank them differently. */
export const BINDS = {
  choice: 1,
  bits: 2,
  or: 3,
  and: 4,
  not: 5,
  comparison: 6,
  sum: 7,
  product: 8,
  prefix: 9,
  atom: 10,
};

export interface Code {
  text: string;
  binds: number;
}

export const atom = (text: string): Code => ({ text, binds: BINDS.atom });
const bracketed = ({ text, binds }: Code, least: number): string => (binds < least ? `(${text})` : text);

/**
 * How a language spells a built-in. `$0` is its first part, `@0` the same in brackets unless it is an atom, and `$T`
 * its type. One that is not listed is a call of the runtime.
 */
export type Spellings = Record<string, string | [spelling: string, binds: number]>;

/** The records and the rest, which a language's template puts in their places. */
export interface Translation {
  records: string;
  functions: string;
}

const wordsOf = (name: string) => name.split(/_|(?<=[a-z\d])(?=[A-Z])/).map((word) => word.toLowerCase());
export const snakeCase = (name: string): string => wordsOf(name).join("_");
export const pascalCase = (name: string): string =>
  wordsOf(name)
    .map((word) => word[0].toUpperCase() + word.slice(1))
    .join("");

const OPERATORS: Record<string, number> = {
  "||": BINDS.or,
  "&&": BINDS.and,
  "&": BINDS.bits,
  "|": BINDS.bits,
  "^": BINDS.bits,
  "+": BINDS.sum,
  "-": BINDS.sum,
  "*": BINDS.product,
  "/": BINDS.product,
};
const LONGEST_LIST = 90;

/** What the back ends share: comments, operators, built-ins and lists. */
export abstract class Writer {
  abstract readonly indent: string;
  abstract readonly comment: string;
  abstract readonly spellings: Spellings;
  /** The language's words for the operators and literals that it does not spell as TypeScript does. */
  abstract readonly words: Record<string, string>;

  constructor(readonly program: Program) {}

  abstract type(type: Type): string;
  abstract localName(name: string): string;
  abstract globalName(name: string): string;
  abstract field(owner: Expression, name: string): string;
  /** A record, an object or a list, from its parts. */
  abstract collection(expression: Expression): Code;
  abstract statement(statement: Statement): string[];

  recordOf(type: Type): RecordType {
    return this.program.get((type as { name: string }).name) as RecordType;
  }

  text(expression: Expression, least = 0): string {
    return bracketed(this.code(expression), least);
  }

  code(expression: Expression): Code {
    const { parts } = expression;
    switch (expression.kind) {
      case "literal":
        return this.literal(expression.value, expression.type);
      case "local":
        return atom(this.localName(expression.name));
      case "constant":
      case "function":
        return atom(this.globalName(expression.name));
      case "field":
        return atom(this.field(parts[0], expression.name));
      case "call":
        return this.call(this.globalName(expression.name), parts);
      case "invoke":
        return this.call(this.text(parts[0], BINDS.atom) + (this.words.invoke ?? ""), parts.slice(1));
      case "builtIn":
        return this.builtIn(expression.name, expression);
      case "binary":
        return this.binary(expression.name, parts);
      case "text":
        return { text: parts.map((part) => this.text(part, BINDS.sum)).join(" + "), binds: BINDS.sum };
      case "not":
        return this.negation(parts[0]);
      case "choice":
        return { text: this.choice(expression), binds: BINDS.choice };
      default:
        return this.collection(expression);
    }
  }

  literal(value: number | string | boolean | null, type: Type): Code {
    if (typeof value === "string") return atom(JSON.stringify(value));
    if (typeof value !== "number") return atom(this.words[String(value)] ?? String(value));
    const size = Math.abs(value);
    const digits =
      size === Infinity
        ? this.words.Infinity
        : type.kind === "number" && Number.isInteger(size)
          ? `${size}.0`
          : `${size}`;
    return value < 0 ? { text: `-${digits}`, binds: BINDS.prefix } : atom(digits);
  }

  negation(operand: Expression): Code {
    return { text: `not ${this.text(operand, BINDS.prefix)}`, binds: BINDS.not };
  }

  choice({ parts: [condition, first, second] }: Expression): string {
    return `${this.text(first, BINDS.or)} if ${this.text(condition, BINDS.or)} else ${this.text(second)}`;
  }

  binary(name: string, [left, right]: Expression[]): Code {
    const binds = OPERATORS[name] ?? BINDS.comparison;
    // "and" within "or" gets brackets for the reader's sake.
    const least = binds === BINDS.bits ? BINDS.prefix : binds === BINDS.or ? BINDS.not : binds + 1;
    const chains = binds !== BINDS.comparison && binds !== BINDS.bits && this.code(left).binds === binds;
    const operator = this.words[name] ?? name.replace(/==$/, "=");
    return { text: `${this.text(left, chains ? binds : least)} ${operator} ${this.text(right, least)}`, binds };
  }

  call(callee: string, parts: Expression[]): Code {
    return atom(`${callee}(${parts.map((part) => this.text(part)).join(", ")})`);
  }

  builtIn(name: string, { parts, type }: Expression): Code {
    const known = this.spellings[name];
    const rival = this.program.get(name);
    if (rival) throw new NotPlain(`${rival.place}: "${name}" is taken by the runtime.`);
    if (known === undefined) return this.call(this.globalName(name), parts);
    if (known === "$0") return this.code(parts[0]);
    const [spelling, binds] = typeof known === "string" ? [known, BINDS.atom] : known;
    const fill = (_: string, how: string, at: string) =>
      at === "T" ? this.type(type) : this.text(parts[Number(at)], how === "@" ? BINDS.atom : 0);
    return { text: spelling.replace(/([$@])(\d|T)/g, fill), binds };
  }

  /** On one line if that is short, and otherwise a line for each. */
  listed(open: string, items: string[], close: string, padding = "", last = ","): string {
    const line = items.join(", ");
    if (line.length <= LONGEST_LIST && !line.includes("\n")) return open + (line && padding + line + padding) + close;
    return [open, ...this.indented([items.join(",\n") + last]), close].join("\n");
  }

  indented(lines: string[]): string[] {
    return lines.flatMap((line) => line.split("\n")).map((line) => line && this.indent + line);
  }

  block(statements: Statement[]): string[] {
    return this.indented(
      statements.flatMap((statement) => [...this.notes(statement.notes), ...this.statement(statement)]),
    );
  }

  /** Lines of a comment, with the names that they quote in this language's case. */
  prose(lines: string[]): string[] {
    const respelt = (name: string) => (this.program.has(name) ? this.globalName(name) : this.localName(name));
    return lines.map((line) => line.replace(/`([a-z]+[A-Z]\w*)`/g, (_, name) => `\`${respelt(name)}\``));
  }

  notes(lines: string[], mark = this.comment): string[] {
    return this.prose(lines).map((line) => line && `${mark} ${line}`);
  }

  /** Declarations under the names of their source files. */
  sections(declarations: Declaration[], write: (declaration: Declaration) => string[], gap: string): string {
    const pieces = declarations.flatMap((declaration, at) => {
      const notes = this.notes(declaration.notes).join("\n").replace(/^\n+/, "");
      return [
        ...(declaration.file === declarations[at - 1]?.file
          ? []
          : [`${this.comment} ---- ${declaration.file.replace(/\.ts$/, "")} ----`]),
        [...(notes ? [notes] : []), ...write(declaration)].join("\n"),
      ];
    });
    return pieces.join(gap);
  }
}

/** An `if` and the `else if`s after it, and then the block of the last `else`. */
export function branchesOf(statement: Statement): { branches: Statement[]; otherwise: Statement[] } {
  const [, otherwise] = statement.blocks;
  if (otherwise.length !== 1 || otherwise[0].kind !== "if" || otherwise[0].notes.length > 0)
    return { branches: [statement], otherwise };
  const rest = branchesOf(otherwise[0]);
  return { ...rest, branches: [statement, ...rest.branches] };
}
