import { ts } from "ts-morph";
import {
  BOOLEAN,
  builtIn,
  type Constant,
  type Expression,
  type FunctionType,
  INT,
  JSON_VALUE,
  literal,
  local,
  NUMBER,
  type RecordType,
  STRING,
  sameType,
  type Type,
  typeText,
} from "../program.ts";
import { CASTS, methodsOf, SIZES } from "./methods.ts";
import type { Scope } from "./scope.ts";
import { notPlain, refuse } from "./source.ts";

const recordOf = (scope: Scope, name: string) => scope.globals.program.get(name) as RecordType;

export const isNumeric = (type: Type): boolean => type === INT || type === NUMBER;

const isJson = (type: Type) =>
  ["int", "number", "boolean", "string", "id"].includes(type.kind) ||
  ((type.kind === "list" || type.kind === "object") && type.item === JSON_VALUE);

/** A value as another type, where nothing is lost. */
export function fitted(value: Expression, type: Type, node: ts.Node, scope: Scope): Expression {
  if (sameType(value.type, type)) return value;
  if (value.type === INT && type === NUMBER)
    return value.kind === "literal" ? { ...value, type } : builtIn("widen", type, value);
  if (type === JSON_VALUE && isJson(value.type)) return builtIn("asJson", type, value);
  if (value.kind === "literal" && value.value === null && type.kind === "id") return { ...value, type };
  if (value.type === STRING && type.kind === "id") return value;
  if (value.type.kind === "record" && type.kind === "record") {
    for (let base = recordOf(scope, value.type.name).base; base; base = recordOf(scope, base).base)
      if (base === type.name) return value;
  }
  const hint = value.type === NUMBER && type === INT ? " Use divide or whole, or declare a number." : "";
  return refuse(
    node,
    `"${node.getText().slice(0, 60)}" is of the type ${typeText(value.type)}, not ${typeText(type)}.${hint}`,
  );
}

/** A function that captures nothing may stand in a constant. `lift` makes it one of the top level. */
export interface Context {
  scope: Scope;
  lift?(arrow: ts.ArrowFunction, type: Type): Expression;
}

export function readAs(node: ts.Expression, type: Type, context: Context): Expression {
  return fitted(readExpression(node, context, type), type, node, context.scope);
}

/** `wanted` gives a literal its type. */
export function readExpression(node: ts.Expression, context: Context, wanted?: Type): Expression {
  const read = (inner: ts.Expression) => readExpression(inner, context);
  if (ts.isParenthesizedExpression(node)) return readExpression(node.expression, context, wanted);
  if (ts.isNumericLiteral(node)) {
    const value = Number(node.text);
    return literal(value, value === (value | 0) ? INT : NUMBER);
  }
  if (ts.isStringLiteralLike(node)) return literal(node.text, STRING);
  if (node.kind === ts.SyntaxKind.TrueKeyword || node.kind === ts.SyntaxKind.FalseKeyword)
    return literal(node.kind === ts.SyntaxKind.TrueKeyword, BOOLEAN);
  if (node.kind === ts.SyntaxKind.NullKeyword) return literal(null, JSON_VALUE);
  if (ts.isIdentifier(node)) return readName(node, context.scope, wanted);
  if (ts.isTemplateExpression(node)) return readTemplate(node, context);
  if (ts.isPropertyAccessExpression(node)) return memberOf(read(node.expression), node.name.text, node, context.scope);
  if (ts.isElementAccessExpression(node)) return readElement(node, context);
  if (ts.isCallExpression(node)) return readCall(node, context);
  if (ts.isBinaryExpression(node)) return readBinary(node, context);
  if (ts.isAsExpression(node)) return readCast(node, context);
  if (ts.isConditionalExpression(node)) return readChoice(node, context, wanted);
  if (ts.isPrefixUnaryExpression(node) && node.operator === ts.SyntaxKind.ExclamationToken)
    return { kind: "not", type: BOOLEAN, parts: [readAs(node.operand, BOOLEAN, context)] };
  if (ts.isPrefixUnaryExpression(node) && node.operator === ts.SyntaxKind.MinusToken) {
    const value = read(node.operand);
    if (value.kind === "literal" && typeof value.value === "number") return { ...value, value: -value.value };
  }
  if (ts.isArrowFunction(node) && wanted && context.lift) return context.lift(node, wanted);
  if (ts.isArrayLiteralExpression(node) || ts.isObjectLiteralExpression(node) || ts.isNewExpression(node))
    return readCollection(node, context, wanted ?? refuse(node, "write the type of what this is for."));
  return notPlain(node);
}

function readName(node: ts.Identifier, scope: Scope, wanted: Type | undefined): Expression {
  const name = node.text;
  if (name === "undefined") return literal(null, JSON_VALUE);
  if (name === "Infinity") return literal(Infinity, NUMBER);
  const type = scope.typeOf(name);
  if (type) return local(name, type);
  const global = scope.globals.program.get(name);
  if (global?.kind === "constant") return { kind: "constant", name, type: global.value.type, parts: [] };
  if (global?.kind === "routine" && wanted?.kind === "function")
    return { kind: "function", name, type: wanted, parts: [] };
  return notPlain(node);
}

function readTemplate({ head, templateSpans }: ts.TemplateExpression, context: Context): Expression {
  const words = ({ text }: { text: string }) => (text === "" ? [] : [literal(text, STRING)]);
  const parts = templateSpans.flatMap(({ expression, literal: after }) => {
    const value = readExpression(expression, context);
    if (value.type !== STRING && value.type !== INT)
      refuse(expression, "a text takes only strings and ints. Use numberText or quote.");
    return [value.type === INT ? builtIn("wholeText", STRING, value) : value, ...words(after)];
  });
  return { kind: "text", type: STRING, parts: [...words(head), ...parts] };
}

export function memberOf(owner: Expression, name: string, node: ts.Node, scope: Scope): Expression {
  const { type } = owner;
  if (type.kind === "object") return builtIn("valueAt", type.item, owner, literal(name, STRING));
  const size = SIZES[type.kind];
  if (size?.property === name) return builtIn(size.name, INT, owner);
  const field = type.kind === "record" && recordOf(scope, type.name).fields.find((declared) => declared.name === name);
  return field ? { kind: "field", name, type: field.type, parts: [owner] } : notPlain(node);
}

export function itemOf(type: Type): Type | undefined {
  return type.kind === "wholes" ? INT : type.kind === "numbers" ? NUMBER : type.kind === "list" ? type.item : undefined;
}

function readElement(node: ts.ElementAccessExpression, context: Context): Expression {
  const owner = readExpression(node.expression, context);
  if (owner.type.kind === "object")
    return builtIn("valueAt", owner.type.item, owner, readAs(node.argumentExpression, STRING, context));
  return builtIn("itemAt", itemOf(owner.type) ?? notPlain(node), owner, readAs(node.argumentExpression, INT, context));
}

/** `map.get(key)` may find nothing, so it is plain only before `as` or `??`. */
function readLookUp(node: ts.Expression, context: Context): { parts: Expression[]; item: Type } | undefined {
  if (!ts.isCallExpression(node) || !ts.isPropertyAccessExpression(node.expression)) return undefined;
  if (node.expression.name.text !== "get") return undefined;
  const map = readExpression(node.expression.expression, context);
  if (map.type.kind !== "map") return undefined;
  return { parts: [map, readAs(node.arguments[0], map.type.key, context)], item: map.type.item };
}

function readCast(node: ts.AsExpression, context: Context): Expression {
  const type = context.scope.globals.types.read(node.type, node);
  const found = readLookUp(node.expression, context);
  const value = found ? builtIn("mapAt", found.item, ...found.parts) : readExpression(node.expression, context);
  if (sameType(value.type, type)) return value;
  const cast = value.type === JSON_VALUE && isJson(type) && CASTS[type.kind];
  return cast
    ? builtIn(cast, type, value)
    : refuse(node, `${typeText(value.type)} cannot be taken for ${typeText(type)}.`);
}

function readCall(node: ts.CallExpression, context: Context): Expression {
  const { program, runtime } = context.scope.globals;
  const callee = node.expression;
  const given = (types: Type[]) =>
    types.length === node.arguments.length
      ? node.arguments.map((argument, at) => readAs(argument, types[at], context))
      : notPlain(node);
  const passed = ({ parameters }: Pick<FunctionType, "parameters">) => given(parameters.map(({ type }) => type));
  const name = callee.getText();
  const [routine, provided] = [program.get(name), runtime.get(name)];
  if (routine?.kind === "routine") return { kind: "call", name, type: routine.result, parts: passed(routine) };
  if (provided && name === "divide") return divided("wholeQuotient", builtIn(name, INT, ...passed(provided)), context);
  if (provided) return builtIn(name, provided.result, ...passed(provided));
  if (name === "Math.floor" || name === "Math.sqrt") return builtIn(name.slice(5), NUMBER, ...given([NUMBER]));
  if (name === "Math.min" || name === "Math.max" || name === "Math.abs") {
    const type = node.arguments.every((argument) => readExpression(argument, context).type === INT) ? INT : NUMBER;
    return builtIn(name.slice(5), type, ...given(name === "Math.abs" ? [type] : [type, type]));
  }
  if (ts.isPropertyAccessExpression(callee)) {
    const owner = readExpression(callee.expression, context);
    const method = methodsOf(owner.type)[`${callee.name.text} ${node.arguments.length}`];
    if (method) return builtIn(method.name, method.gives, owner, ...given(method.takes));
  }
  const held = readExpression(callee, context);
  if (held.type.kind !== "function") return notPlain(node);
  const signature = program.get(held.type.name) as FunctionType;
  return { kind: "invoke", type: signature.result, parts: [held, ...passed(signature)] };
}

/** Whether it may be worked out though it is not needed. */
const isHarmless = ({ kind, parts }: Expression): boolean =>
  ["literal", "local", "constant", "field"].includes(kind) && parts.every(isHarmless);

/** Python and Godot 3 stop at a division by zero, so one that may be such becomes the built-in that is `guarded`. */
function divided(guarded: string, division: Expression, { scope }: Context): Expression {
  const [, divisor] = division.parts;
  const known = divisor.kind === "constant" ? (scope.globals.program.get(divisor.name) as Constant).value : divisor;
  return known.kind === "literal" && known.value !== 0 ? division : builtIn(guarded, division.type, ...division.parts);
}

const COMPARISONS = ["<", "<=", ">", ">=", "===", "!=="];

function readBinary(node: ts.BinaryExpression, context: Context): Expression {
  const name = node.operatorToken.getText();
  const both = (operands: Type, type: Type): Expression => ({
    kind: "binary",
    name,
    type,
    parts: [readAs(node.left, operands, context), readAs(node.right, operands, context)],
  });
  if (name === "&&" || name === "||") return both(BOOLEAN, BOOLEAN);
  if (name === "&" || name === "|" || name === "^") return both(INT, INT);
  if (name === "??") {
    const { parts, item } = readLookUp(node.left, context) ?? notPlain(node);
    const fallback = readAs(node.right, item, context);
    return builtIn(isHarmless(fallback) ? "mapGet" : "mapGetLazily", item, ...parts, fallback);
  }
  const parts = [readExpression(node.left, context), readExpression(node.right, context)];
  const [left, right] = parts;
  const isEquality = name.endsWith("==");
  if (isNumeric(left.type) && isNumeric(right.type)) {
    const type = left.type === INT && right.type === INT ? INT : NUMBER;
    if (COMPARISONS.includes(name)) return { kind: "binary", name, type: BOOLEAN, parts };
    if (name === "/")
      return divided(
        "quotient",
        { kind: "binary", name, type: NUMBER, parts: [type === INT ? builtIn("widen", NUMBER, left) : left, right] },
        context,
      );
    if (name === "+" || name === "-" || name === "*") return { kind: "binary", name, type, parts };
  } else if (left.type === right.type && COMPARISONS.includes(name) && isEquality) {
    if (left.type === STRING || left.type === BOOLEAN) return { kind: "binary", name, type: BOOLEAN, parts };
    if (right.kind === "literal" && name === "===") return builtIn("isAbsent", BOOLEAN, left);
  } else if (left.type === STRING && right.type === STRING && name === "+")
    return { kind: "text", type: STRING, parts };
  return notPlain(node);
}

function readChoice(node: ts.ConditionalExpression, context: Context, wanted: Type | undefined): Expression {
  const branches = [node.whenTrue, node.whenFalse];
  const values = branches.map((branch) => readExpression(branch, context, wanted));
  const type = wanted ?? (values[0].type === INT ? values[1].type : values[0].type);
  const parts = values.map((value, at) => fitted(value, type, branches[at], context.scope));
  return { kind: "choice", type, parts: [readAs(node.condition, BOOLEAN, context), ...parts] };
}

function readCollection(
  node: ts.ArrayLiteralExpression | ts.ObjectLiteralExpression | ts.NewExpression,
  context: Context,
  wanted: Type,
): Expression {
  if (ts.isNewExpression(node)) {
    const fits = node.expression.getText().toLowerCase() === wanted.kind && node.arguments?.length === 0;
    return fits && (wanted.kind === "map" || wanted.kind === "set")
      ? builtIn(`${wanted.kind}Of`, wanted)
      : notPlain(node);
  }
  const kind = ts.isArrayLiteralExpression(node) ? "list" : "object";
  const type: Type = wanted === JSON_VALUE ? { kind, item: JSON_VALUE } : wanted;
  if (ts.isArrayLiteralExpression(node)) {
    if (type.kind !== "list") return notPlain(node);
    return { kind: "list", type, parts: node.elements.map((element) => readAs(element, type.item, context)) };
  }
  const [first, ...others] = node.properties;
  const copied = first && ts.isSpreadAssignment(first) ? first.expression : undefined;
  const given = (copied ? others : [...node.properties]).map((property) => {
    if (ts.isShorthandPropertyAssignment(property)) return { key: property.name.text, value: property.name };
    return ts.isPropertyAssignment(property) && ts.isIdentifier(property.name)
      ? { key: property.name.text, value: property.initializer }
      : notPlain(property);
  });
  if (copied) return readCopy(copied, given, context, type);
  const keys = given.map(({ key }) => key);
  if (type.kind === "object")
    return { kind: "object", keys, type, parts: given.map(({ value }) => readAs(value, type.item, context)) };
  if (type.kind !== "record") return notPlain(node);
  const fields = recordOf(context.scope, type.name).fields.filter(
    ({ name, optional }) => !optional || keys.includes(name),
  );
  // Some languages pass them by position, and would work them out in another order.
  const order = fields.map(({ name }) => name).join(", ");
  if (order !== keys.join(", ")) refuse(node, `give the fields of ${type.name} in its own order: ${order}.`);
  return { kind: "record", keys, type, parts: given.map(({ value }, at) => readAs(value, fields[at].type, context)) };
}

/** `{ ...room, width }`. The record and the changes are names, so the order in which they are worked out cannot matter. */
function readCopy(
  copied: ts.Expression,
  changes: { key: string; value: ts.Expression }[],
  context: Context,
  type: Type,
): Expression {
  const isOfNames = [copied, ...changes.map(({ value }) => value)].every(ts.isIdentifier);
  if (type.kind !== "record" || !isOfNames)
    refuse(copied, "a spread copies a record, and it and its changes must be names.");
  const { fields } = recordOf(context.scope, type.name);
  if (fields.some(({ optional }) => optional)) refuse(copied, "a record with optional fields cannot be copied.");
  const original = readAs(copied, type, context);
  const parts = fields.map((field) => {
    const change = changes.find(({ key }) => key === field.name);
    return change ? readAs(change.value, field.type, context) : memberOf(original, field.name, copied, context.scope);
  });
  return { kind: "record", keys: fields.map(({ name }) => name), type, parts };
}
