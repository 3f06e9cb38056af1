import { ts } from "ts-morph";
import {
  BOOLEAN,
  type Field,
  INT,
  JSON_VALUE,
  type Named,
  NUMBER,
  type RecordType,
  STRING,
  sameType,
  type Type,
  VOID,
} from "../program.ts";
import { commentsOn, notPlain, refuse } from "./source.ts";

const KEYWORDS = new Map<ts.SyntaxKind, Type>([
  [ts.SyntaxKind.NumberKeyword, NUMBER],
  [ts.SyntaxKind.StringKeyword, STRING],
  [ts.SyntaxKind.BooleanKeyword, BOOLEAN],
  [ts.SyntaxKind.VoidKeyword, VOID],
]);

const GIVEN = new Map<string, Type>([
  ["int", INT],
  ["Json", JSON_VALUE],
  ["RoomId", { kind: "id" }],
  ["TileRow", { kind: "id" }],
  ["Fields", { kind: "object", item: JSON_VALUE }],
  ["Int32Array", { kind: "wholes" }],
  ["Float64Array", { kind: "numbers" }],
]);

type TypeDeclaration = ts.InterfaceDeclaration | ts.TypeAliasDeclaration;

/** Reads types as they are written. A tagged union is one record, with the fields of all its variants. */
export class Types {
  readonly #declared = new Map<string, TypeDeclaration>();
  /** The name of each variant's union. */
  readonly #unions = new Map<string, string>();

  constructor(declarations: TypeDeclaration[]) {
    for (const declaration of declarations) this.#declared.set(declaration.name.text, declaration);
    for (const declaration of declarations)
      for (const variant of this.#variantsOf(declaration)) this.#unions.set(variant.name.text, declaration.name.text);
  }

  read(node: ts.TypeNode | undefined, owner: ts.Node): Type {
    if (!node) return refuse(owner, "write its type, since the translator infers none here.");
    const read = (inner: ts.TypeNode | undefined) => this.read(inner, node);
    const keyword = KEYWORDS.get(node.kind);
    if (keyword) return keyword;
    if (ts.isLiteralTypeNode(node) && ts.isStringLiteral(node.literal)) return STRING;
    if (ts.isArrayTypeNode(node)) return { kind: "list", item: read(node.elementType) };
    if (ts.isTypeOperatorNode(node) && node.operator === ts.SyntaxKind.ReadonlyKeyword) return read(node.type);
    if (["RoomId | null", "string | null"].includes(node.getText())) return { kind: "id" };
    if (ts.isUnionTypeNode(node) && node.types.every((variant) => read(variant) === STRING)) return STRING;
    if (!ts.isTypeReferenceNode(node)) return notPlain(node);

    const name = node.typeName.getText();
    const [first, second] = node.typeArguments?.map(read) ?? [];
    if (first && first !== STRING && (first !== INT || name === "Record"))
      refuse(node, "a key is a string, or in a Map or a Set an int.");
    if (name === "Map" && second) return { kind: "map", key: first, item: second };
    if (name === "Set" && first) return { kind: "set", item: first };
    if (name === "Record" && second) return { kind: "object", item: second };
    const parameter = ts
      .findAncestor(node, ts.isFunctionDeclaration)
      ?.typeParameters?.find((parameter) => parameter.name.text === name);
    if (parameter && read(parameter.constraint) === STRING) return STRING;
    const declared = this.#declared.get(name);
    if (!declared) return GIVEN.get(name) ?? notPlain(node);
    if (ts.isInterfaceDeclaration(declared) || this.#variantsOf(declared).length > 0)
      return { kind: "record", name: this.#unions.get(name) ?? name };
    return ts.isFunctionTypeNode(declared.type) ? { kind: "function", name } : read(declared.type);
  }

  parametersOf({ parameters }: ts.SignatureDeclarationBase): Named[] {
    return parameters.map((parameter) =>
      ts.isIdentifier(parameter.name) && !parameter.initializer && !parameter.questionToken && !parameter.dotDotDotToken
        ? { name: parameter.name.text, type: this.read(parameter.type, parameter) }
        : notPlain(parameter),
    );
  }

  /** Undefined for a declaration that makes no record of its own. */
  shapeOf(declared: TypeDeclaration): Pick<RecordType, "base" | "fields"> | undefined {
    if (ts.isInterfaceDeclaration(declared)) {
      const base = this.#baseOf(declared)?.name.text;
      return this.#unions.has(declared.name.text) ? undefined : { base, fields: this.#fieldsOf(declared) };
    }
    const fields = new Map<string, Field>();
    for (const variant of this.#variantsOf(declared)) {
      for (const field of this.#fieldsOf(variant)) {
        const known = fields.get(field.name);
        if (known && !sameType(known.type, field.type))
          refuse(variant, `"${field.name}" has another type in another variant.`);
        fields.set(field.name, { ...field, optional: !known, doc: known ? [] : commentsOn(variant).doc });
      }
    }
    // What a variant is stands before the first field of its own.
    const all = [...fields.values()];
    const once = all.map((field, at) =>
      String(field.doc) === String(all[at - 1]?.doc) ? { ...field, doc: [] } : field,
    );
    return once.length > 0 ? { base: undefined, fields: once } : undefined;
  }

  #fieldsOf(declared: ts.InterfaceDeclaration): Field[] {
    const base = this.#baseOf(declared);
    const members = declared.members.map((member) =>
      ts.isPropertySignature(member) && ts.isIdentifier(member.name)
        ? {
            name: member.name.text,
            type: this.read(member.type, member),
            doc: commentsOn(member).doc,
            optional: member.questionToken !== undefined,
          }
        : notPlain(member),
    );
    return [...(base ? this.#fieldsOf(base) : []), ...members];
  }

  #baseOf(declared: ts.InterfaceDeclaration): ts.InterfaceDeclaration | undefined {
    const [clause] = declared.heritageClauses ?? [];
    if (!clause) return undefined;
    const base = clause.types.length === 1 && this.#declared.get(clause.types[0].getText());
    return base && ts.isInterfaceDeclaration(base) ? base : notPlain(clause);
  }

  #variantsOf(declared: TypeDeclaration): ts.InterfaceDeclaration[] {
    if (ts.isInterfaceDeclaration(declared) || !ts.isUnionTypeNode(declared.type)) return [];
    const variants = declared.type.types.map((variant) => this.#declared.get(variant.getText()));
    return variants.every((variant) => variant !== undefined && ts.isInterfaceDeclaration(variant)) ? variants : [];
  }
}
