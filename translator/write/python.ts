import type { Declaration, Expression, FunctionType, Program, Statement, Type } from "../program.ts";
import { IndentedWriter } from "./indented.ts";
import { atom, BINDS, type Code, type Spellings, type Translation } from "./writer.ts";

const SPELLINGS: Spellings = {
  widen: "$0",
  withTextKeys: "$0",
  asJson: "$0",
  asRoomId: "$0",
  asTileRow: "$0",
  keysInAnyOrder: "$0",
  mapKeys: "$0",
  liveItems: "$0",
  textIn: "$0",
  numberIn: "$0",
  flagIn: "$0",
  itemsIn: "list($0)",
  textLength: "len($0)",
  count: "len($0)",
  arrayLength: "len($0)",
  min: "min($0, $1)",
  max: "max($0, $1)",
  abs: "abs($0)",
  real: "float($0)",
  whole: "int($0)",
  divide: "int(@0 / @1)",
  wholeQuotient: "(int(@0 / @1) if @1 else 0)",
  quotient: "(@0 / @1 if @1 else @0 * math.copysign(math.inf, $1))",
  wholes: ["[$1] * @0", BINDS.product],
  numbers: ["[$1] * @0", BINDS.product],
  sortedWholes: "sorted($0)",
  isAbsent: ["@0 is None", BINDS.comparison],
  isText: "isinstance($0, str)",
  isFlag: "isinstance($0, bool)",
  isList: "isinstance($0, (list, tuple))",
  isObject: "isinstance($0, dict)",
  refusalIn: "str($0)",
  wholeText: "str($0)",
  numberFrom: "float($0)",
  charactersOf: "list($0)",
  onePositionEach: "$0",
  codeAt: "ord(@0[$1])",
  characterAt: "@0[$1]",
  textBetween: "@0[$1 : $2]",
  characterOf: "chr($0)",
  holdsOnly: '(@0.lstrip($1) == "")',
  largestCount: "2147483647",
  startsWith: "@0.startswith($1)",
  findText: "@0.find($1)",
  findLastText: "@0.rfind($1)",
  itemAt: "@0[$1]",
  push: "@0.append($1)",
  reverse: "@0.reverse()",
  copy: "@0.copy()",
  listBetween: "@0[$1 : $2]",
  join: "@1.join($0)",
  ...Object.fromEntries(
    ["textHas", "listHas", "setHas", "mapHas"].map((name) => [name, ["@1 in @0", BINDS.comparison]]),
  ),
  setOf: "set()",
  setAdd: "@0.add($1)",
  mapOf: "{}",
  mapSet: "@0[$1] = $2",
  mapAt: "@0[$1]",
  mapGet: "@0.get($1, $2)",
  mapGetLazily: "(@0[$1] if @1 in @0 else $2)",
  valueAt: "@0.get($1, ABSENT)",
};

const SIMPLE_TYPES: Record<string, string> = {
  int: "int",
  number: "float",
  boolean: "bool",
  string: "str",
  json: "Any",
  id: "Any",
  void: "None",
  wholes: "list[int]",
  numbers: "list[float]",
};

class PythonWriter extends IndentedWriter {
  readonly indent = "    ";
  readonly spellings = SPELLINGS;
  readonly words = { "&&": "and", "||": "or", true: "True", false: "False", null: "None", Infinity: "math.inf" };
  /** Its keywords, and the built-in names that the translation uses. */
  readonly reserved = new Set(
    `and as assert async await def del elif except from global import is lambda nonlocal not or pass raise with yield
    abs bool chr dict float int isinstance len list math max min ord range returned set sorted str tuple`.split(/\s+/),
  );
  /** The names declared in the function that is being written. mypy takes a name's type from its first use. */
  #known = new Set<string>();

  type(type: Type): string {
    if (type.kind === "list" || type.kind === "set") return `${type.kind}[${this.type(type.item)}]`;
    if (type.kind === "map") return `dict[${this.type(type.key)}, ${this.type(type.item)}]`;
    if (type.kind === "object") return `dict[str, ${this.type(type.item)}]`;
    if (type.kind === "record") return type.name;
    if (type.kind !== "function") return SIMPLE_TYPES[type.kind];
    const { parameters, result } = this.program.get(type.name) as FunctionType;
    return `Callable[[${parameters.map((parameter) => this.type(parameter.type)).join(", ")}], ${this.type(result)}]`;
  }

  field(owner: Expression, name: string): string {
    const text = this.text(owner, BINDS.atom);
    return this.recordOf(owner.type).json ? `${text}["${name}"]` : `${text}.${this.localName(name)}`;
  }

  collection(expression: Expression): Code {
    const { parts, type } = expression;
    if (!("keys" in expression))
      return atom(
        this.listed(
          "[",
          parts.map((part) => this.text(part)),
          "]",
        ),
      );
    if (expression.kind === "object" || this.recordOf(type).json) return atom(this.dictionary(expression.keys, parts));
    return atom(
      this.listed(
        `${this.type(type)}(`,
        this.fieldValues(expression).map(({ value }) => this.text(value)),
        ")",
      ),
    );
  }

  override negation(operand: Expression): Code {
    const { text, binds } = this.code(operand);
    const isTest = operand.kind === "builtIn" && binds === BINDS.comparison;
    if (!isTest) return super.negation(operand);
    const [subject, other] = operand.parts.map((part) => this.text(part, BINDS.atom));
    return { text: text.endsWith(" is None") ? `${subject} is not None` : `${other} not in ${subject}`, binds };
  }

  declare({ name, type, annotated, values: [value] }: Statement & { kind: "declare" }): string {
    const isOpen = annotated || type.kind === "number" || type.kind === "json" || isCast(value);
    const annotation = isOpen && !this.#known.has(name) ? `: ${this.type(type)}` : "";
    this.#known.add(name);
    return `${this.localName(name)}${annotation} = ${this.text(value)}`;
  }

  loopVariable(name: string): string {
    this.#known.add(name);
    return this.localName(name);
  }

  override statement(statement: Statement): string[] {
    const { values, blocks } = statement;
    if (statement.kind === "refuse") return [`raise InputError(${this.text(values[0])})`];
    if (statement.kind === "try")
      return [
        "try:",
        ...this.block(blocks[0]),
        `except InputError as ${this.localName(statement.name)}:`,
        ...this.block(blocks[1]),
      ];
    // A strict mypy lets no function return Any.
    if (statement.kind === "return" && values.some(isCast)) {
      const annotation = this.#known.has("returned") ? "" : `: ${this.type(values[0].type)}`;
      this.#known.add("returned");
      return [`returned${annotation} = ${this.text(values[0])}`, "return returned"];
    }
    return super.statement(statement);
  }

  #docString(doc: string[]): string[] {
    const text = this.prose(doc).join("\n").replaceAll("\\", "\\\\");
    return doc.length === 0
      ? []
      : this.indented([`"""${text}${doc.length > 1 ? "\n" : text.endsWith('"') ? " " : ""}"""`]);
  }

  declaration(declared: Declaration): string[] {
    if (declared.kind === "constant")
      return [
        ...this.notes(declared.doc),
        `${declared.name}: ${this.type(declared.value.type)} = ${this.text(declared.value)}`,
      ];
    if (declared.kind === "signature") return this.notes([`${declared.name}:`, ...declared.doc].join(" ").split("\n"));
    if (declared.kind === "routine") {
      this.#known = new Set(declared.parameters.map(({ name }) => name));
      const parameters = declared.parameters.map(({ name, type }) => `${this.localName(name)}: ${this.type(type)}`);
      const head = this.listed(
        `def ${this.globalName(declared.name)}(`,
        parameters,
        `) -> ${this.type(declared.result)}:`,
      );
      return [head, ...this.#docString(declared.doc), ...this.block(declared.body)];
    }
    if (declared.json) {
      const keys = declared.fields.map(({ name, optional, doc }) =>
        `  ${name}${optional ? " (optional)" : ""}${doc.length > 0 ? ":" : ""} ${doc.join(" ")}`.trimEnd(),
      );
      return [...this.notes([...declared.doc, ...keys]), `${declared.name} = dict[str, Any]`];
    }
    const inherited = declared.base ? this.recordOf({ kind: "record", name: declared.base }).fields.length : 0;
    const fields = declared.fields
      .slice(inherited)
      .flatMap(({ name, type, doc }) => [...this.notes(doc), `${this.localName(name)}: ${this.type(type)}`]);
    const head = `class ${declared.name}${declared.base ? `(${declared.base})` : ""}:`;
    return [
      "@dataclass(slots=True, eq=False)",
      head,
      ...this.#docString(declared.doc),
      ...(declared.doc.length > 0 ? [""] : []),
      ...this.indented(fields),
    ];
  }
}

const isCast = (value: Expression): boolean =>
  value.kind === "choice"
    ? value.parts.slice(1).some(isCast)
    : value.kind === "builtIn" && /^(text|number|flag)In$/.test(value.name);

export function toPython(program: Program): Translation {
  const writer = new PythonWriter(program);
  const all = [...program.values()];
  // A table may name the functions of its file, which Python must have met by then.
  const isTable = (declaration: Declaration) => declaration.kind === "constant" && declaration.value.kind !== "literal";
  const files = [...new Set(all.map(({ file }) => file))];
  const rank = (declaration: Declaration) => 2 * files.indexOf(declaration.file) + Number(isTable(declaration));
  const functions = writer.sections(
    all.toSorted((a, b) => rank(a) - rank(b)),
    (declaration) => writer.declaration(declaration),
    "\n\n\n",
  );
  return { records: "", functions };
}
