import { posix } from "node:path";
import { ts } from "ts-morph";
import { NotPlain, type Placed } from "../program.ts";

/** Gives the text of a file, by its path with forward slashes. */
export type ReadFile = (path: string) => string;

export function placeOf(node: ts.Node): string {
  const file = node.getSourceFile();
  return `${file.fileName}:${file.getLineAndCharacterOfPosition(node.getStart()).line + 1}`;
}

export function refuse(node: ts.Node, why: string): never {
  throw new NotPlain(`${placeOf(node)}: ${why}`);
}

export const notPlain = (node: ts.Node): never =>
  refuse(node, `"${node.getText().split("\n")[0].slice(0, 60)}" is not plain. See docs/core.md for what is.`);

/** These files and all that they import, each after those that it imports. */
export function readFiles(entries: string[], read: ReadFile): ts.SourceFile[] {
  const done = new Map<string, ts.SourceFile>();
  const visit = (path: string, trail: string[]) => {
    if (done.has(path)) return;
    const file = ts.createSourceFile(path, read(path).replaceAll("\r\n", "\n"), ts.ScriptTarget.Latest, true);
    for (const statement of file.statements) {
      if (!ts.isImportDeclaration(statement) && !ts.isExportDeclaration(statement)) continue;
      const from = (statement.moduleSpecifier as ts.StringLiteral | undefined)?.text ?? notPlain(statement);
      if (!from.startsWith(".")) refuse(statement, `"${from}" is a package, and a game has none.`);
      const imported = posix.join(path, "..", from);
      if ([...trail, path].includes(imported)) refuse(statement, `this closes an import cycle through ${imported}.`);
      visit(imported, [...trail, path]);
    }
    done.set(path, file);
  };
  for (const entry of entries) visit(entry, []);
  return [...done.values()];
}

/** The comments before a node: a doc comment apart, and the others with the blank lines around them. */
export function commentsOn(node: ts.Node): Placed & { doc: string[] } {
  const [notes, doc]: string[][] = [[], []];
  const before = node.getSourceFile().text.slice(node.pos, node.getStart());
  for (const { 0: text, 1: block, 2: line } of before.matchAll(/\/\*\*?([\s\S]*?)\*\/|\/\/ ?(.*)|\n(?=\n)/g)) {
    if (block !== undefined)
      doc.push(
        ...block
          .trim()
          .split("\n")
          .map((line) => line.replace(/^\s*\* ?/, "")),
      );
    else notes.push(text === "\n" ? "" : line);
  }
  return { notes, doc, place: placeOf(node) };
}

export function descendants(node: ts.Node): ts.Node[] {
  const all = [node];
  for (const parent of all) ts.forEachChild(parent, (child) => void all.push(child));
  return all;
}

/** The name of a top-level statement that declares one thing. */
export function declaredName(statement: ts.Statement): string | undefined {
  const named = ts.isVariableStatement(statement) ? statement.declarationList.declarations[0] : statement;
  return (named as { name?: ts.Node }).name?.getText();
}
