import { posix } from "node:path";
import { ts } from "ts-morph";
import { settleOrder } from "../order.ts";
import {
  BOOLEAN,
  type Declaration,
  type Expression,
  type FunctionType,
  type Program,
  type Routine,
  STRING,
  type Type,
} from "../program.ts";
import { readAs, readExpression } from "./expressions.ts";
import { type Globals, Scope } from "./scope.ts";
import { commentsOn, declaredName, notPlain, placeOf, type ReadFile, readFiles, refuse } from "./source.ts";
import { readBlock } from "./statements.ts";
import { Types } from "./types.ts";

const RUNTIME = "runtime.ts";

const isType = (node: ts.Node) => ts.isInterfaceDeclaration(node) || ts.isTypeAliasDeclaration(node);

/** Reads the core from these files of its `folder`, and from all that they import. It refuses what is not plain. */
export function readCore(folder: string, entries: string[], read: ReadFile): Program {
  const files = readFiles(
    entries.map((entry) => posix.join(folder, entry)),
    read,
  );
  const nameOf = (file: ts.SourceFile) => posix.relative(folder, file.fileName);
  for (const file of files)
    if (nameOf(file).startsWith("..")) refuse(file, "the core imports this file, which lies outside it.");
  const statements = files
    .filter((file) => nameOf(file) !== RUNTIME)
    .flatMap((file) => file.statements.filter((statement) => !ts.isImportDeclaration(statement)));
  const types = new Types(statements.filter(isType));
  const runtime = files.find((file) => nameOf(file) === RUNTIME);
  const globals: Globals = { types, program: new Map(), runtime: runtimeFunctions(runtime, types) };

  const names = new Set<string>();
  const ordered: Declaration[][] = statements.map(() => []);
  const add = (node: ts.Node, at: number, declaration: Declaration) => {
    // C# would give a function and a type of the same word one name.
    const name = declaration.name.replace(/^./, (first) => first.toUpperCase());
    if (names.size === names.add(name).size)
      refuse(node, `"${declaration.name}" is taken, and the core has one space of names.`);
    globals.program.set(declaration.name, declaration);
    ordered[at].push(declaration);
  };
  const headOf = (node: ts.Statement) => ({
    ...commentsOn(node),
    name: declaredName(node) ?? notPlain(node),
    file: nameOf(node.getSourceFile()),
  });

  // First what may be used before it stands, then the constants in their order, and last the functions' bodies.
  for (const [at, node] of statements.entries()) {
    const declaration = ts.isVariableStatement(node) ? undefined : readHead(node, headOf(node), types);
    if (declaration) add(node, at, declaration);
  }
  for (const [at, node] of statements.entries()) {
    if (!ts.isVariableStatement(node)) continue;
    const { flags, declarations } = node.declarationList;
    const [{ type, initializer }] = declarations;
    if (!(flags & ts.NodeFlags.Const) || declarations.length > 1 || !initializer) return notPlain(node);
    const lift = (arrow: ts.ArrowFunction, wanted: Type): Expression => {
      const routine = liftArrow(arrow, wanted, globals, headOf(node).file);
      add(arrow, at, routine);
      return { kind: "function", name: routine.name, type: wanted, parts: [] };
    };
    const context = { scope: new Scope(globals, node, STRING), lift };
    const value = type ? readAs(initializer, types.read(type, node), context) : readExpression(initializer, context);
    add(node, at, { ...headOf(node), kind: "constant", value });
  }
  for (const node of statements.filter(ts.isFunctionDeclaration)) {
    const routine = globals.program.get(headOf(node).name) as Routine;
    routine.body = readBlock(node.body ?? notPlain(node), new Scope(globals, node, routine.result, routine.parameters));
  }
  const program: Program = new Map(ordered.flat().map((declaration) => [declaration.name, declaration]));
  settleOrder(program);
  return program;
}

type Head = Pick<Declaration, "name" | "notes" | "doc" | "place" | "file">;

function readHead(node: ts.Statement, head: Head, types: Types): Declaration | undefined {
  const signatureOf = (signature: ts.SignatureDeclarationBase) => ({
    ...head,
    parameters: types.parametersOf(signature),
    result: types.read(signature.type, signature),
  });
  if (ts.isFunctionDeclaration(node)) return { ...signatureOf(node), kind: "routine", body: [] };
  if (!isType(node)) return notPlain(node);
  if (ts.isTypeAliasDeclaration(node) && ts.isFunctionTypeNode(node.type))
    return { ...signatureOf(node.type), kind: "signature" };
  const shape = types.shapeOf(node);
  const tag = head.doc.find((line) => line.startsWith("@json"));
  if (ts.isInterfaceDeclaration(node) && !tag && shape?.fields.some(({ optional }) => optional))
    refuse(node, "only a record marked @json has optional fields.");
  const json = tag && (tag.split(" ")[1] ?? head.name);
  return shape && { ...head, ...shape, kind: "record", doc: head.doc.filter((line) => line !== tag), json };
}

/** In `{ name: "depth", measure: (map) => ... }` it becomes the function `measureDepth`. */
function liftArrow(arrow: ts.ArrowFunction, type: Type, globals: Globals, file: string): Routine {
  const { parent, body } = arrow;
  if (type.kind !== "function" || ts.isBlock(body) || !ts.isPropertyAssignment(parent)) return notPlain(arrow);
  const label = parent.parent.properties[0];
  if (!ts.isPropertyAssignment(label) || !ts.isStringLiteral(label.initializer))
    refuse(arrow, "a function in a constant is named after its record's first field, which must be a text.");
  const name = parent.name.getText() + label.initializer.text.replace(/^./, (first) => first.toUpperCase());
  const { result, parameters: taken } = globals.program.get(type.name) as FunctionType;
  const parameters = taken.map((parameter, at) => ({
    ...parameter,
    name: (arrow.parameters[at] ?? notPlain(arrow)).name.getText(),
  }));
  const value = readAs(body, result, { scope: new Scope(globals, arrow, result, parameters) });
  const placed = { notes: [], place: placeOf(arrow) };
  const statement = { ...placed, kind: "return" as const, values: [value], blocks: [] };
  return { ...placed, kind: "routine", name, doc: [], file, parameters, result, body: [statement] };
}

/** The runtime's arrow functions, and `refusalIn`. The rest of that file is for TypeScript alone. */
function runtimeFunctions(file: ts.SourceFile | undefined, types: Types): Globals["runtime"] {
  const functions: Globals["runtime"] = new Map();
  functions.set("refusalIn", { parameters: [{ name: "error", type: STRING }], result: STRING });
  for (const statement of file?.statements.filter(ts.isVariableStatement) ?? []) {
    const [{ name, initializer: arrow }] = statement.declarationList.declarations;
    if (!arrow || !ts.isArrowFunction(arrow)) continue;
    const isGuard = arrow.type && ts.isTypePredicateNode(arrow.type);
    const result = isGuard ? BOOLEAN : types.read(arrow.type, arrow);
    functions.set(name.getText(), { parameters: types.parametersOf(arrow), result });
  }
  return functions;
}
