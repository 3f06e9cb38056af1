import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { exportCode } from "../../src/export/code.ts";
import { sampleOf } from "../../src/export/samples.ts";
import { presets, readPreset } from "../../src/level/index.ts";
import { translate } from "../../translator/translate.ts";
import { ENGINES, lacksEngine, runIn } from "../support/engines.js";
import { sketch } from "../support/layouts.js";
import { ROOT, workshop } from "../support/workshop.js";

// One more row in the table of facts, which tries what the languages do differently: whole and real division of
// negative numbers, the ranks of operators, and an int that becomes a number.
const ROW = `{ name: "odd", kind: "map", needs: "rooms", measure: (map) => columnOf(map,
  divide(0 - 7, map.dungeon.rooms.length) + 7 / map.dungeon.rooms.length * 100 + ((6 & 3) === 2 && !(map.start > 0) ? 1000 : 0.5) - (1 - (2 | 1))) },`;

const ports = translate((path) => {
  const text = readFileSync(join(ROOT, path), "utf8");
  return text.replace(
    "export const FACTS: Fact[] = [",
    (own) => `import { divide } from "../runtime.ts";\n${own}${ROW}`,
  );
});

for (const [engine, { format }] of Object.entries(ENGINES)) {
  test.skipIf(lacksEngine(engine))(
    `one edit to the source gives ${engine} a new fact, in goals and in its rooms' facts`,
    async () => {
      const odd = -3 + 350 + 1000 + 2;
      const sample = JSON.parse(sampleOf(sketch("SS#AA", "SS.AA", "SS#AA"), ["p", presets.classic], true));
      for (const { facts } of sample.facts) facts.odd = odd;
      sample.level.missed = [`odd > ${odd}`];
      const goals = [`odd == ${odd}`, `odd > ${odd}`].map((want) => ({ want, cost: 1 }));
      const exported = {
        presets: [["p", { ...readPreset(presets.classic), goals }]],
        origin: "",
        samples: [JSON.stringify(sample)],
      };
      const shop = workshop(
        Object.fromEntries(exportCode(format, exported, ports[format]).map(({ name, text }) => [name, text])),
      );
      const { stdout, stderr } = await runIn(engine, shop);
      expect(stdout, stderr).toContain("All 1 levels agree.");
    },
  );
}
