import { isDeepStrictEqual } from "node:util";
import { field } from "../core/base/fields.ts";
import { entryOnFloor, type FloorSpan, spanOfEntry, valueOnFloor } from "../core/preset/by-floor.ts";
import { isObject } from "../core/runtime.ts";
import type { YamlValue } from "./yaml-value.ts";

// A study with floors is read once for each, as if it had been written for that floor alone.

type Fields = Partial<Record<"source" | "goals" | "roles" | "things" | "targets", YamlValue>>;

/** The fields as they are on one floor. */
export function fieldsOnFloor<All extends Fields>(fields: All, all: FloorSpan): All {
  return withChanges(
    fields,
    (node) => withValue(node, (value) => valueOnFloor(value, all, true)),
    (node) => {
      const [span] = node.readValue((entry) => spanOfEntry(entry, all));
      return span && withValue(node, (entry) => entryOnFloor(entry, span));
    },
  );
}

/** Refuses what is written by floor, in a study that has no floors. */
export function requireNoFloors(fields: Fields): void {
  const refuse = (node: YamlValue) =>
    node.fail('this goes by floor, so say how many the study has, as in "floors: 10".');
  const plain = (node: YamlValue) => (goesByFloor(node.value) ? refuse(node) : node);
  withChanges(fields, plain, (node) =>
    isObject(node.value) && field(node.value, "floors") ? refuse(node) : plain(node),
  );
}

function goesByFloor(value: unknown): boolean {
  try {
    return !isDeepStrictEqual(valueOnFloor(value, { floor: 1, first: 1, last: 1 }, true), value);
  } catch {
    return true;
  }
}

/** A value that stays the same keeps its lines and its spelling. */
function withValue(node: YamlValue, change: (value: unknown) => unknown): YamlValue {
  const value = node.readValue(change);
  return isDeepStrictEqual(value, node.value) ? node : node.withValue(value);
}

/** `ofSource` changes a source's rooms and each of its settings, and `ofEntry` each goal, role, thing and target. */
function withChanges<All extends Fields>(
  fields: All,
  ofSource: (node: YamlValue) => YamlValue,
  ofEntry: (node: YamlValue) => YamlValue | undefined,
): All {
  const ofSourceKey = (node: YamlValue) => {
    if (/^rooms$/i.test(node.name)) return ofSource(node);
    return /^(settings|baseline)$/i.test(node.name) ? node.withParts("fields", ofSource) : node;
  };
  return {
    ...fields,
    source: fields.source?.withParts("items", (source) => source.withParts("fields", ofSourceKey)),
    goals: fields.goals?.withParts("items", ofEntry),
    targets: fields.targets?.withParts("items", ofEntry),
    roles: fields.roles?.withParts("fields", ofEntry),
    things: fields.things?.withParts("fields", ofEntry),
  };
}
