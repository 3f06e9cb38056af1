import { ts } from "ts-morph";
import { type Named, type Program, type Signature, sameType, type Type } from "../program.ts";
import { descendants, refuse } from "./source.ts";
import type { Types } from "./types.ts";

/** What is known at the top level. */
export interface Globals {
  types: Types;
  program: Program;
  /** The functions of the runtime, which each language has by hand. */
  runtime: Map<string, Pick<Signature, "parameters" | "result">>;
}

/**
 * The names inside one function. Python has one variable for each name, and C# lets no inner block use the name of an
 * outer one, so a name has one type and hides nothing.
 */
export class Scope {
  readonly #blocks = [{ declared: new Set<string>(), inner: new Set<string>() }];
  readonly #types = new Map<string, Type>();
  readonly #taken: Set<string>;

  constructor(
    readonly globals: Globals,
    node: ts.Node,
    readonly result: Type,
    parameters: Named[] = [],
  ) {
    this.#taken = new Set(
      descendants(node).flatMap((inner) => (ts.isIdentifier(inner) && !isMember(inner) ? inner.text : [])),
    );
    for (const { name, type } of parameters) this.declare(node, name, type);
  }

  typeOf(name: string): Type | undefined {
    return this.#blocks.some(({ declared }) => declared.has(name)) ? this.#types.get(name) : undefined;
  }

  declare(node: ts.Node, name: string, type: Type): void {
    const block = this.#blocks[this.#blocks.length - 1];
    if (this.#isGlobal(name)) refuse(node, `"${name}" is also a name at the top level.`);
    if (this.typeOf(name) || block.inner.has(name))
      refuse(node, `"${name}" names something in an inner and an outer block.`);
    if (!sameType(this.#types.get(name) ?? type, type))
      refuse(node, `"${name}" has another type elsewhere in this function.`);
    this.#types.set(name, type);
    block.declared.add(name);
    for (const outer of this.#blocks) outer.inner.add(name);
  }

  /** A name like this one that the function does not use. */
  freshName(wanted: string): string {
    let name = wanted;
    for (let count = 2; this.#taken.has(name) || this.#isGlobal(name); count++) name = wanted + count;
    this.#taken.add(name);
    return name;
  }

  inBlock<Result>(read: () => Result): Result {
    this.#blocks.push({ declared: new Set(), inner: new Set() });
    const result = read();
    this.#blocks.pop();
    return result;
  }

  #isGlobal(name: string): boolean {
    return this.globals.program.has(name) || this.globals.runtime.has(name);
  }
}

const isMember = (name: ts.Identifier) => ts.isPropertyAccessExpression(name.parent) && name.parent.name === name;
