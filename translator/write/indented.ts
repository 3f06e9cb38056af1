import { type Expression, INT, literal, type Statement, type Type } from "../program.ts";
import { branchesOf, snakeCase, Writer } from "./writer.ts";

/** What Python and GDScript share. */
export abstract class IndentedWriter extends Writer {
  readonly comment = "#";
  /** Names that the language has taken. */
  abstract readonly reserved: Set<string>;

  abstract declare(statement: Statement & { kind: "declare" }): string;
  abstract loopVariable(name: string, type: Type): string;

  localName(name: string): string {
    const spelt = snakeCase(name);
    return this.reserved.has(spelt) ? `${spelt}_` : spelt;
  }

  globalName(name: string): string {
    return name === name.toUpperCase() ? name : this.localName(name);
  }

  /** What a field holds in the variants that do not have it, and what a function gives when it refuses. */
  emptyOf(type: Type): Expression {
    if (type.kind === "list") return { kind: "list", type, parts: [] };
    if (type.kind === "object") return { kind: "object", keys: [], type, parts: [] };
    if (type.kind === "map" || type.kind === "set") return { kind: "builtIn", name: `${type.kind}Of`, type, parts: [] };
    const values: Record<string, number | string | boolean> = { int: 0, number: 0, string: "", boolean: false };
    return literal(values[type.kind] ?? null, type);
  }

  /** A value for every field, in the record's order. */
  fieldValues({ keys, parts, type }: Expression & { keys: string[] }): { name: string; value: Expression }[] {
    return this.recordOf(type).fields.map(({ name, type: fieldType }) => ({
      name,
      value: parts[keys.indexOf(name)] ?? this.emptyOf(fieldType),
    }));
  }

  dictionary(keys: string[], parts: Expression[]): string {
    return this.listed(
      "{",
      keys.map((key, at) => `${JSON.stringify(key)}: ${this.text(parts[at])}`),
      "}",
    );
  }

  statement(statement: Statement): string[] {
    const { values, blocks } = statement;
    const value = (at: number) => this.text(values[at]);
    switch (statement.kind) {
      case "declare":
        return [this.declare(statement)];
      case "assign":
        return [`${value(0)} ${statement.operator} ${value(1)}`];
      case "do":
        return [value(0)];
      case "if": {
        const { branches, otherwise } = branchesOf(statement);
        return [
          ...branches.flatMap((branch, at) => [
            `${at > 0 ? "elif" : "if"} ${this.text(branch.values[0])}:`,
            ...this.block(branch.blocks[0]),
          ]),
          ...(otherwise.length > 0 ? ["else:", ...this.block(otherwise)] : []),
        ];
      }
      case "while":
        return [`while ${value(0)}:`, ...this.block(blocks[0])];
      case "count":
        return [
          `for ${this.loopVariable(statement.name, INT)} in range(${this.#range(statement)}):`,
          ...this.block(blocks[0]),
        ];
      case "each":
        return [`for ${this.loopVariable(statement.name, statement.type)} in ${value(0)}:`, ...this.block(blocks[0])];
      case "return":
        return [values.length > 0 ? `return ${value(0)}` : "return"];
      default:
        return [statement.kind];
    }
  }

  #range({ values: [first, bound, step], comparison }: Statement & { kind: "count" }): string {
    const beyond = comparison === "<=" ? 1 : comparison === ">=" ? -1 : 0;
    const end =
      beyond === 0
        ? this.text(bound)
        : bound.kind === "literal"
          ? String(Number(bound.value) + beyond)
          : this.binary(beyond > 0 ? "+" : "-", [bound, literal(1, INT)]).text;
    const [from, by] = [this.text(first), comparison.startsWith(">") ? "-1" : this.text(step)];
    return by !== "1" ? `${from}, ${end}, ${by}` : from === "0" ? end : `${from}, ${end}`;
  }
}
