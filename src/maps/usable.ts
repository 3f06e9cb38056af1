import { nearestName } from "../core/base/names.ts";
import { quote } from "../core/base/text.ts";
import { InputError } from "../core/runtime.ts";
import { valueFact, valueName } from "../core/survey/facts.ts";
import type { TableSpec } from "../evaluate/table-spec.ts";
import type { Reading } from "../execute/reading.ts";
import { joinReadings, valuesUsed } from "../execute/reading.ts";
import type { Source } from "../sources/source.ts";

/**
 * Refuses maps that cannot answer what is asked of them: a source with no usable map, or a value that no room has,
 * which would otherwise read as 0 everywhere. `readings` are by source.
 */
export function requireUsable(sources: Source[], readings: Reading[], spec: TableSpec): void {
  for (const { maps, unusable, problems } of readings) {
    if (maps > 0 && unusable === maps)
      throw new InputError(problems[0] + (maps > 1 ? "\nNo map of this source is usable." : ""));
  }
  const { values, maps } = joinReadings(...readings);
  for (const fact of valuesUsed(spec).filter((own) => !values.includes(own))) {
    const meant = nearestName(valueName(fact), values.map(valueName));
    // One map may well be without a value that is rare.
    if (maps === 1 && meant === "") continue;
    const wayOut = meant === "" ? "" : ` Did you mean ${quote(valueFact(meant))}?`;
    const message = `no room in these maps has the value that ${quote(fact)} names.${wayOut}`;
    throw new InputError([sources[0].place, message].filter(Boolean).join(": "));
  }
}
