import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { expectPlayable } from "../support/printed.js";
import { ROOT, workshop } from "../support/workshop.js";

test("the walk-through works as it is written", async () => {
  const page = readFileSync(join(ROOT, "docs/walk-through.md"), "utf8");
  const files = [...page.matchAll(/```\w+\n(?:\/\/|#) (\w+\.\w+)\n([\s\S]*?)```/g)].map(([, name, text]) => [
    name,
    text,
  ]);
  const shop = workshop(Object.fromEntries(files));
  mkdirSync(shop.path("node_modules"));
  symlinkSync(ROOT, shop.path("node_modules/dungeon-tuner"), "junction");
  symlinkSync(join(ROOT, "node_modules/rot-js"), shop.path("node_modules/rot-js"), "junction");
  const outputs = [];
  for (const [, line] of page.matchAll(/^npx dungeon-tuner (.*)$/gm)) outputs.push(await shop.text(...line.split(" ")));
  expect(outputs[1]).toMatch(/: better[\s\S]*<= 0.6 .* met/);
  const { stdout, stderr } = await shop.launch(process.execPath, ["game.mjs"]).done;
  expect(page, stderr).toContain(`\`\`\`\n${stdout}\`\`\``);
  expectPlayable(stdout);
});
