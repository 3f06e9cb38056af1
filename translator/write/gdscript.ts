import type { Declaration, Expression, Program, RecordType, Statement, Type } from "../program.ts";
import { IndentedWriter } from "./indented.ts";
import { withoutExceptions } from "./refusals.ts";
import { atom, BINDS, type Code, type Spellings, snakeCase, type Translation } from "./writer.ts";

const SHARED: Spellings = {
  asJson: "$0",
  asRoomId: "$0",
  asTileRow: "$0",
  refusalIn: "$0",
  flagIn: "$0",
  mapKeys: "$0",
  liveItems: "$0",
  whole: "int($0)",
  sqrt: "sqrt($0)",
  textLength: "@0.length()",
  count: "@0.size()",
  arrayLength: "@0.size()",
  listHas: "@0.has($1)",
  setHas: "@0.has($1)",
  mapHas: "@0.has($1)",
  isAbsent: ["@0 == null", BINDS.comparison],
  isFlag: ["typeof($0) == TYPE_BOOL", BINDS.comparison],
  isList: ["typeof($0) >= TYPE_ARRAY", BINDS.comparison],
  wholeText: "str($0)",
  textIn: "str($0)",
  itemsIn: "Array($0)",
  characterAt: "@0[$1]",
  textHas: ["@1 in @0", BINDS.comparison],
  holdsOnly: '(@0.lstrip($1) == "")',
  startsWith: "@0.begins_with($1)",
  findText: "@0.find($1)",
  findLastText: "@0.rfind($1)",
  itemAt: "@0[$1]",
  push: "@0.append($1)",
  copy: "@0.duplicate()",
  findItem: "@0.find($1)",
  setOf: "{}",
  setAdd: "@0[$1] = true",
  mapOf: "{}",
  mapSet: "@0[$1] = $2",
  mapAt: "@0[$1]",
  mapGet: "@0.get($1, $2)",
  mapGetLazily: "(@0[$1] if @0.has($1) else $2)",
  valueAt: "@0.get($1)",
};

const GODOT_4: Spellings = {
  ...SHARED,
  widen: "float($0)",
  real: "float($0)",
  numberIn: "float($0)",
  divide: "int(@0 / float($1))",
  wholeQuotient: "(int(@0 / float($1)) if @1 != 0 else 0)",
  quotient: "(@0 / @1)",
  keysInAnyOrder: "PackedStringArray(@0.keys())",
  floor: "floorf($0)",
  codeAt: "@0.unicode_at($1)",
  characterOf: "String.chr($0)",
  largestCount: "2147483647",
  onePositionEach: "$0",
  reverse: "@0.reverse()",
  listBetween: "@0.slice($1, $2)",
  join: "@1.join(PackedStringArray($0))",
};

const GODOT_3: Spellings = {
  ...SHARED,
  // Its float() keeps only 32 bits.
  widen: "(1.0 * @0)",
  real: "(1.0 * @0)",
  numberIn: "(1.0 * @0)",
  divide: "int(1.0 * @0 / @1)",
  wholeQuotient: "(int(1.0 * @0 / @1) if @1 != 0 else 0)",
  quotient: "(@0 / @1 if @1 != 0 else @0 * pow($1, -1))",
  min: "min($0, $1)",
  max: "max($0, $1)",
  abs: "abs($0)",
  floor: "floor($0)",
  keysInAnyOrder: "PoolStringArray(@0.keys())",
  numbers: "wholes($0, $1)",
  codeAt: "@0.ord_at($1)",
  characterOf: "char($0)",
  // Its loops keep their bounds in floats of 32 bits.
  largestCount: "16777216",
  reverse: "@0.invert()",
  join: "PoolStringArray($0).join($1)",
};

const USUAL_TYPES: Record<string, string | undefined> = { isWhole: "int", isNumber: "int", isObject: "Dictionary" };

const SIMPLE_TYPES: Record<string, string> = {
  int: "int",
  number: "float",
  boolean: "bool",
  string: "String",
  json: "Variant",
  id: "Variant",
  void: "void",
  wholes: "PackedInt32Array",
  numbers: "PackedFloat64Array",
  function: "Callable",
  map: "Dictionary",
  set: "Dictionary",
  object: "Dictionary",
};

/** As TYPE_PACKED_INT32_ARRAY is for PackedInt32Array. */
const typeConstant = (builtIn: string) => `TYPE_${builtIn.replace(/(?<=[a-z\d])[A-Z]/g, "_$&").toUpperCase()}`;

class GodotWriter extends IndentedWriter {
  readonly indent = "\t";
  readonly spellings: Spellings;
  readonly words: Record<string, string>;
  /** Keywords, global functions, and the members of every object. */
  readonly reserved = new Set(
    `and as assert await breakpoint class_name elif func is master match namespace not onready or pass preload puppet remote
    self setget signal static sync tool trait when yield abs ceil char clamp convert ease exp floor hash len lerp load log max
    min ord pow print range remap round seed sign snapped sqrt str wrap bool float int call connect free get notification
    reference script set tr`.split(/\s+/),
  );

  /** Godot 3 gets no types, and its packed arrays are copied when they are passed, so there every list is an Array. */
  constructor(
    program: Program,
    readonly typed: boolean,
  ) {
    super(program);
    this.spellings = typed ? GODOT_4 : GODOT_3;
    this.words = { "&&": "and", "||": "or", Infinity: "INF", invoke: typed ? ".call" : ".call_func" };
  }

  /** A game may well have its own global class Room or Door, which no other may hide. */
  #className = (name: string) => `_${name}`;

  type(type: Type): string {
    if (type.kind === "record") return this.recordOf(type).json ? "Dictionary" : this.#className(type.name);
    if (type.kind !== "list") return SIMPLE_TYPES[type.kind];
    if (type.item.kind === "int" || type.item.kind === "number")
      return SIMPLE_TYPES[type.item.kind === "int" ? "wholes" : "numbers"];
    const item = this.type(type.item).replace(/\[.*/, "");
    return item === "Variant" ? "Array" : `Array[${item}]`;
  }

  #named(name: string, type: Type): string {
    return this.typed ? `${name}: ${this.type(type)}` : name;
  }

  #head(name: string, parameters: string[], result: Type): string {
    return `func ${name}(${parameters.join(", ")})${this.typed ? ` -> ${this.type(result)}` : ""}:`;
  }

  field(owner: Expression, name: string): string {
    const text = this.text(owner, BINDS.atom);
    return this.recordOf(owner.type).json ? `${text}["${snakeCase(name)}"]` : `${text}.${this.localName(name)}`;
  }

  override code(expression: Expression): Code {
    if (expression.kind === "function" && !this.typed)
      return atom(`funcref(self, "${this.globalName(expression.name)}")`);
    return super.code(expression);
  }

  override builtIn(name: string, expression: Expression): Code {
    // A call costs more than the test that settles most values.
    const usual = USUAL_TYPES[name];
    if (usual && expression.parts[0].kind === "local") {
      const [value, asked] = [this.text(expression.parts[0]), super.builtIn(name, expression).text];
      return { text: `${value} is ${usual} or ${asked}`, binds: BINDS.or };
    }
    if (name === "fieldsIn" && expression.parts[0].kind === "local") {
      const value = this.text(expression.parts[0]);
      return { text: `${value} if ${value} is Dictionary else fields_in(${value})`, binds: BINDS.choice };
    }
    // Godot 3's own keep only 32 bits of a fraction.
    if (!this.typed && (name === "min" || name === "max") && expression.type.kind !== "int")
      return this.call(`exact_${name}`, expression.parts);
    const hasKinds = this.typed && ["min", "max", "abs"].includes(name);
    return hasKinds
      ? this.call(name + (expression.type.kind === "int" ? "i" : "f"), expression.parts)
      : super.builtIn(name, expression);
  }

  override negation(operand: Expression): Code {
    const { text, binds } = this.code(operand);
    if (operand.kind === "builtIn" && / == (null|TYPE_\w+)$/.test(text))
      return { text: text.replace(/==(?= \w+$)/, "!="), binds };
    return super.negation(operand);
  }

  /** Godot forgets the type of a list that is written out in a branch, unless it is constructed. */
  override choice(expression: Expression): string {
    const { type, parts } = expression;
    if (type.kind !== "list" || !this.typed || !this.type(type).startsWith("Array[")) return super.choice(expression);
    const itemType = this.type(type).slice("Array[".length, -1);
    const item = itemType.startsWith("_")
      ? `TYPE_OBJECT, &"RefCounted", ${itemType}`
      : `${typeConstant(itemType)}, &"", null`;
    const [condition, first, second] = parts.map((part) =>
      part.kind === "list" ? `Array(${this.#items(part)}, ${item})` : this.text(part, BINDS.or),
    );
    return `${first} if ${condition} else ${second}`;
  }

  override emptyOf(type: Type): Expression {
    const item: Type = { kind: type.kind === "wholes" ? "int" : "number" };
    if (type.kind === "record" && this.recordOf(type).json) return super.emptyOf({ kind: "object", item });
    return super.emptyOf(type.kind === "wholes" || type.kind === "numbers" ? { kind: "list", item } : type);
  }

  #items({ parts }: Expression): string {
    return this.listed(
      "[",
      parts.map((part) => this.text(part)),
      "]",
    );
  }

  collection(expression: Expression): Code {
    const { parts, type } = expression;
    if (!("keys" in expression)) {
      const [items, kind] = [this.#items(expression), this.type(type)];
      if (!this.typed || kind === "Array") return atom(items);
      // A bare list has no type but where it is declared.
      return kind.startsWith("Packed")
        ? atom(`${kind}(${parts.length > 0 ? items : ""})`)
        : { text: `${items} as ${kind}`, binds: BINDS.choice };
    }
    if (expression.kind === "object") return atom(this.dictionary(expression.keys, parts));
    const { name, json } = this.recordOf(type);
    if (json) return atom(this.dictionary(expression.keys.map(snakeCase), parts));
    const values = this.fieldValues(expression).map(({ value }) => this.text(value));
    return atom(this.listed(`${this.#className(name)}.new(`, values, ")", "", this.typed ? "," : ""));
  }

  #initial(value: Expression): string {
    return value.kind === "list" ? this.#items(value) : this.text(value);
  }

  declare({ name, type, values: [value] }: Statement & { kind: "declare" }): string {
    return `var ${this.#named(this.localName(name), type)} = ${this.#initial(value)}`;
  }

  loopVariable(name: string, type: Type): string {
    return this.#named(this.localName(name), type);
  }

  record({ name, base, doc, fields }: RecordType): string[] {
    const parent = this.typed && base;
    const inherited = parent ? this.recordOf({ kind: "record", name: parent }).fields.length : 0;
    const members = fields
      .slice(inherited)
      .flatMap((field) => [...this.notes(field.doc), `var ${this.#named(this.localName(field.name), field.type)}`]);
    const given = (field: string) => `p_${snakeCase(field)}`;
    const head = this.#head(
      "_init",
      fields.map((field) => this.#named(given(field.name), field.type)),
      { kind: "void" },
    );
    const steps = fields.map((field) => `${this.localName(field.name)} = ${given(field.name)}`);
    return [
      ...this.notes(doc),
      `class ${this.#className(name)}${parent ? ` extends ${this.#className(parent)}` : ""}:`,
      ...this.indented([...members, "", head, ...this.indented(steps)]),
    ];
  }

  declaration(declared: Declaration): string[] {
    if (declared.kind === "record") return this.record(declared);
    if (declared.kind === "constant") {
      const { name, value } = declared;
      const isText = (part: Expression) => part.kind === "literal" && part.type.kind === "string";
      const isFixed =
        value.kind === "literal" || (value.kind === "list" && value.parts.length > 0 && value.parts.every(isText));
      return [
        ...this.notes(declared.doc),
        `${isFixed ? "const" : "var"} ${this.#named(name, value.type)} = ${this.#initial(value)}`,
      ];
    }
    if (declared.kind === "signature") return this.notes([[`${declared.name}:`, ...declared.doc].join(" ")]);
    const parameters = declared.parameters.map(({ name, type }) => this.#named(this.localName(name), type));
    return [
      ...this.notes(declared.doc),
      this.#head(this.globalName(declared.name), parameters, declared.result),
      ...this.block(declared.body),
    ];
  }

  /** What the game gets is a Dictionary, so only its description is left of such a record. */
  described({ name, doc, fields }: RecordType): string[] {
    const keys = fields.map(
      (field) =>
        `  ${snakeCase(field.name)}${field.optional ? " (optional)" : ""}${field.doc.length > 0 ? `: ${field.doc.join(" ")}` : ""}`,
    );
    return this.notes([[`${name}:`, ...doc].join(" "), ...keys]);
  }
}

export function toGdScript(given: Program, typed: boolean): Translation {
  const writer = new GodotWriter(given, typed);
  const all = [...withoutExceptions(given, (type) => writer.emptyOf(type)).values()];
  const write = (declaration: Declaration) =>
    declaration.kind === "record" && declaration.json ? writer.described(declaration) : writer.declaration(declaration);
  const section = (records: boolean) =>
    writer.sections(
      all.filter(({ kind }) => (kind === "record") === records),
      write,
      "\n\n",
    );
  return { records: section(true), functions: section(false) };
}
