import { ts } from "ts-morph";
import {
  BOOLEAN,
  builtIn,
  type Expression,
  INT,
  literal,
  local,
  STRING,
  type Statement,
  type Type,
  VOID,
} from "../program.ts";
import { fitted, isNumeric, itemOf, memberOf, readAs, readExpression } from "./expressions.ts";
import type { Scope } from "./scope.ts";
import { commentsOn, notPlain, refuse } from "./source.ts";

type Head<Variant = Statement> = Variant extends Statement
  ? Omit<Variant, "notes" | "place" | "values" | "blocks">
  : never;

function statementAt(node: ts.Node, head: Head, values: Expression[] = [], blocks: Statement[][] = []): Statement {
  const { notes, doc, place } = commentsOn(node);
  return { ...head, notes: [...notes, ...doc], place, values, blocks };
}

/** A block, or the one statement that stands for it. `declare` adds the names that belong to its loop. */
export function readBlock(node: ts.Statement, scope: Scope, declare?: () => void): Statement[] {
  return scope.inBlock(() => {
    declare?.();
    return (ts.isBlock(node) ? node.statements : [node]).flatMap((statement) => readStatement(statement, scope));
  });
}

function readStatement(node: ts.Statement, scope: Scope): Statement | Statement[] {
  const as = (value: ts.Expression, type: Type) => readAs(value, type, { scope });
  if (ts.isVariableStatement(node)) return readDeclaration(node, scope);
  if (ts.isExpressionStatement(node)) return readAction(node, scope);
  if (ts.isIfStatement(node)) {
    const condition = as(node.expression, BOOLEAN);
    const blocks = [node.thenStatement, node.elseStatement].map((branch) => (branch ? readBlock(branch, scope) : []));
    return statementAt(node, { kind: "if" }, [condition], blocks);
  }
  if (ts.isWhileStatement(node))
    return statementAt(node, { kind: "while" }, [as(node.expression, BOOLEAN)], [readBlock(node.statement, scope)]);
  if (ts.isForStatement(node)) return readCount(node, scope);
  if (ts.isForOfStatement(node) || ts.isForInStatement(node)) return readEach(node, scope);
  if (ts.isReturnStatement(node))
    return statementAt(node, { kind: "return" }, node.expression ? [as(node.expression, scope.result)] : []);
  if (ts.isBreakOrContinueStatement(node) && !node.label)
    return statementAt(node, { kind: ts.isBreakStatement(node) ? "break" : "continue" });
  if (ts.isThrowStatement(node) && ts.isNewExpression(node.expression)) {
    const [message] = node.expression.arguments ?? [];
    if (message && node.expression.expression.getText() === "InputError")
      return statementAt(node, { kind: "refuse" }, [as(message, STRING)]);
  }
  if (ts.isTryStatement(node) && node.tryBlock.statements.length === 1 && !node.finallyBlock) {
    const { block, variableDeclaration } = node.catchClause as ts.CatchClause;
    const name = variableDeclaration?.name.getText();
    // TypeScript catches every error, and only this call lets the others go.
    if (!name || !block.statements[0]?.getText().includes(`refusalIn(${name})`))
      refuse(node, "a catch begins by calling refusalIn on its error.");
    const blocks = [readBlock(node.tryBlock, scope), readBlock(block, scope, () => scope.declare(node, name, STRING))];
    return statementAt(node, { kind: "try", name }, [], blocks);
  }
  return notPlain(node);
}

function onlyDeclaration(list: ts.Node | undefined, owner: ts.Node): ts.VariableDeclaration {
  const isOne = list && ts.isVariableDeclarationList(list) && list.declarations.length === 1;
  return isOne && list.flags & ts.NodeFlags.BlockScoped ? list.declarations[0] : notPlain(owner);
}

function readDeclaration(node: ts.VariableStatement, scope: Scope): Statement[] {
  const { name, type: written, initializer = notPlain(node) } = onlyDeclaration(node.declarationList, node);
  const stated = written && scope.globals.types.read(written, node);
  const value = stated ? readAs(initializer, stated, { scope }) : readExpression(initializer, { scope });
  const statements: Statement[] = [];
  const declare = (declared: string, given: Expression, type = given.type) => {
    scope.declare(node, declared, type);
    const statement = statementAt(node, { kind: "declare", name: declared, type, annotated: stated !== undefined }, [
      given,
    ]);
    statements.push(statements.length > 0 ? { ...statement, notes: [] } : statement);
    return local(declared, type);
  };
  if (ts.isIdentifier(name)) declare(name.text, value, stated);
  else if (ts.isObjectBindingPattern(name)) {
    const kindName =
      value.type.kind === "record" ? value.type.name.replace(/^./, (first) => first.toLowerCase()) : "fields";
    const isCheap = value.kind === "local" || name.elements.length === 1;
    const owner = isCheap ? value : declare(scope.freshName(value.kind === "field" ? value.name : kindName), value);
    for (const element of name.elements) {
      if (element.propertyName || element.initializer || element.dotDotDotToken) notPlain(element);
      declare(element.name.getText(), memberOf(owner, element.name.getText(), element, scope));
    }
  } else notPlain(node);
  return statements;
}

const STEPS = new Map([
  [ts.SyntaxKind.PlusPlusToken, "+="],
  [ts.SyntaxKind.MinusMinusToken, "-="],
]);

/** `x++` is `x += 1`. */
function assignmentIn(node: ts.Node): { target: ts.Expression; operator: string; value?: ts.Expression } | undefined {
  if (ts.isPostfixUnaryExpression(node)) return { target: node.operand, operator: STEPS.get(node.operator) as string };
  const operator = ts.isBinaryExpression(node) && node.operatorToken.getText();
  if (!operator || !["=", "+=", "-=", "*="].includes(operator)) return undefined;
  return { target: node.left, operator, value: node.right };
}

function readAction(node: ts.ExpressionStatement, scope: Scope): Statement {
  const assignment = assignmentIn(node.expression);
  if (!assignment) {
    if (!ts.isCallExpression(node.expression)) notPlain(node);
    return statementAt(node, { kind: "do" }, [readExpression(node.expression, { scope })]);
  }
  const { operator } = assignment;
  const target = readExpression(assignment.target, { scope });
  const value = assignment.value
    ? readAs(assignment.value, target.type, { scope })
    : fitted(literal(1, INT), target.type, node, scope);
  const how = target.kind === "builtIn" ? target.name : target.kind;
  if (how === "valueAt" && operator === "=")
    return statementAt(node, { kind: "do" }, [builtIn("mapSet", VOID, ...target.parts, value)]);
  const fits = operator === "=" || isNumeric(target.type) || (operator === "+=" && target.type === STRING);
  if (!fits || !["local", "field", "itemAt"].includes(how)) notPlain(node);
  return statementAt(node, { kind: "assign", operator }, [target, value]);
}

function readCount(node: ts.ForStatement, scope: Scope): Statement {
  const { name: counter, initializer: first } = onlyDeclaration(node.initializer, node);
  const name = counter.getText();
  const { condition: test, incrementor } = node;
  const step = incrementor && assignmentIn(incrementor);
  const comparison =
    test && ts.isBinaryExpression(test) && test.left.getText() === name && test.operatorToken.getText();
  const allowed = step?.operator === "+=" ? ["<", "<="] : step?.operator === "-=" && !step.value ? [">", ">="] : [];
  if (!first || !comparison || step?.target.getText() !== name || !allowed.includes(comparison))
    refuse(node, "a for loop counts one int up, or down by one, to a bound. Use while for any other.");
  const bound = (test as ts.BinaryExpression).right;
  const values = [first, bound, step.value].map((part) => (part ? readAs(part, INT, { scope }) : literal(1, INT)));
  const body = readBlock(node.statement, scope, () => scope.declare(node, name, INT));
  return statementAt(node, { kind: "count", name, comparison }, values, [body]);
}

function readEach(node: ts.ForOfStatement | ts.ForInStatement, scope: Scope): Statement {
  const { name: variable } = onlyDeclaration(node.initializer, node);
  if (!ts.isIdentifier(variable)) return notPlain(variable);
  const { expression } = node;
  const callee = ts.isCallExpression(expression) && expression.expression;
  const keysOf = callee && ts.isPropertyAccessExpression(callee) && callee.name.text === "keys" && callee.expression;
  const source = readExpression(keysOf || expression, { scope });
  const { type: kind } = source;
  const keyType =
    keysOf && kind.kind === "map" ? kind.key : ts.isForInStatement(node) && kind.kind === "object" && STRING;
  const type = keyType || (ts.isForOfStatement(node) && !keysOf && itemOf(kind)) || notPlain(expression);
  const items = keyType
    ? builtIn(kind.kind === "map" ? "mapKeys" : "objectKeys", { kind: "list", item: type }, source)
    : source;
  const body = readBlock(node.statement, scope, () => scope.declare(node, variable.text, type));
  return statementAt(node, { kind: "each", name: variable.text, type }, [items], [body]);
}
