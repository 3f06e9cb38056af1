import * as v from "valibot";
import { isObject } from "../core/runtime.ts";
import { readPreset } from "../level/preset.ts";

// The pieces that the schemas of results, trials and stored studies share.

/** Values under users' own names. Valibot's `record` would drop a name such as "constructor". */
export const named = <Shape extends v.GenericSchema>(shape: Shape) =>
  v.custom<Record<string, v.InferOutput<Shape>>>(
    (given) => isObject(given) && Object.values(given).every((value) => v.is(shape, value)),
  );

export const numberKeys = <Key extends string>(...keys: Key[]) => v.entriesFromList(keys, v.number());

/** A figure that is null where no map or level could supply it. */
export const FIGURE = v.nullable(v.number());
export const ESTIMATE = v.object(numberKeys("mean", "low", "high"));
export const TEXTS = v.array(v.string());
export const WEIGHTS = named(v.number());
export const SETTINGS = named(v.unknown());
export const SETTINGS_BY_SOURCE = named(SETTINGS);
export const PRESET = v.pipe(v.unknown(), v.transform(readPreset));
export const DIRECTION = v.picklist(["maximize", "minimize"]);
