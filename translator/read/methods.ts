import { BOOLEAN, INT, STRING, type Type, VOID } from "../program.ts";

/** `name` is the built-in's. */
export interface Method {
  name: string;
  takes: Type[];
  gives: Type;
}

const method = (name: string, takes: Type[], gives: Type): Method => ({ name, takes, gives });

/** The plain methods of a type, by their name and how many arguments they are given. */
export function methodsOf(type: Type): Record<string, Method> {
  if (type.kind === "string") {
    return {
      "charCodeAt 1": method("codeAt", [INT], INT),
      "charAt 1": method("characterAt", [INT], STRING),
      "slice 2": method("textBetween", [INT, INT], STRING),
      "startsWith 1": method("startsWith", [STRING], BOOLEAN),
      "includes 1": method("textHas", [STRING], BOOLEAN),
      "indexOf 1": method("findText", [STRING], INT),
      "lastIndexOf 1": method("findLastText", [STRING], INT),
    };
  }
  if (type.kind === "list") {
    const { item } = type;
    return {
      "push 1": method("push", [item], VOID),
      "reverse 0": method("reverse", [], VOID),
      "slice 0": method("copy", [], type),
      "slice 2": method("listBetween", [INT, INT], type),
      ...((item === INT || item === STRING) && {
        "includes 1": method("listHas", [item], BOOLEAN),
        "indexOf 1": method("findItem", [item], INT),
      }),
      ...(item === STRING && { "join 1": method("join", [STRING], STRING) }),
    };
  }
  if (type.kind === "set")
    return { "has 1": method("setHas", [type.item], BOOLEAN), "add 1": method("setAdd", [type.item], VOID) };
  if (type.kind === "map")
    return { "has 1": method("mapHas", [type.key], BOOLEAN), "set 2": method("mapSet", [type.key, type.item], VOID) };
  return {};
}

/** The built-in that gives a type's `length` or `size`. */
export const SIZES: Partial<Record<Type["kind"], { property: string; name: string }>> = {
  string: { property: "length", name: "textLength" },
  list: { property: "length", name: "count" },
  wholes: { property: "length", name: "arrayLength" },
  numbers: { property: "length", name: "arrayLength" },
  set: { property: "size", name: "count" },
  map: { property: "size", name: "count" },
};

/** The built-in that takes a JSON value for what it is known to be. */
export const CASTS: Partial<Record<Type["kind"], string>> = {
  string: "textIn",
  number: "numberIn",
  boolean: "flagIn",
  list: "itemsIn",
  object: "fieldsIn",
};
