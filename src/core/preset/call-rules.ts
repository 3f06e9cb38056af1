import { keysOf } from "../base/fields.ts";
import { matchName } from "../base/names.ts";
import { quote, textOf } from "../base/text.ts";
import { type Fields, InputError, isAbsent, isWhole, type Json, whole } from "../runtime.ts";
import { brokenBut, checkAllow } from "./broken.ts";
import { checkFloor } from "./check-preset.ts";
import { type Rules, rulesOf } from "./parsed-preset.ts";

/** Past this, a floor's seed could not be worked out exactly in doubles. */
export const DEEPEST_FLOOR = 1_000_000;

/** The rules on a call's `floor`, with its own `allow` beside the preset's, and for the maps of one `source`. Each may be absent. */
export function rulesForCall(given: Rules, allow: Json, source: Json, floor: Json): Rules {
  const rules = rulesOnFloor(given, floor);
  const sources = keysOf(rules.mapOptionsBySource);
  if (isAbsent(allow) && (isAbsent(source) || sources.length === 0)) return rules;
  const counted = rules.counted & brokenBut(checkAllow(allow));
  let { mapOptions, mapOptionsBySource } = rules;
  if (!isAbsent(source) && sources.length > 0) {
    mapOptions = mapOptionsBySource[matchName("source", textOf(source), sources)] as Fields;
    mapOptionsBySource = {};
  }
  return { ...rules, counted, mapOptions, mapOptionsBySource };
}

function rulesOnFloor(rules: Rules, given: Json): Rules {
  const { floors } = rules;
  if (isAbsent(given)) {
    if (floors === 0) return rules;
    throw new InputError(`this preset goes by floor, so name the floor, from 1 to ${floors}.`);
  }
  if (!isWhole(given) || (given as number) < 1 || (given as number) > DEEPEST_FLOOR)
    throw new InputError(`a floor is a whole number from 1 to 1,000,000, not ${quote(given)}.`);
  const floor = whole(given as number);
  if (floors === 0) return { ...rules, floor };
  const plain = rulesOf(checkFloor(rules.written, floor));
  return { ...plain, floors, floor };
}
