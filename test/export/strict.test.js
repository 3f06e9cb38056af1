import { expect, test } from "vitest";
import { sampleOf } from "../../src/export/samples.ts";
import { gameWith, lacksEngine, runIn, TSC } from "../support/engines.js";
import { HOSTILE, PRESETS } from "../support/every-kind.js";
import { generated } from "../support/layouts.js";
import { lacksProgram } from "../support/needs.js";

// Exported code lands in other people's projects, under their settings.

const NAMED = [HOSTILE, "b", "c"].map((name, at) => [name, PRESETS[at]]);
const EXPORTED = { presets: NAMED, samples: [sampleOf(generated("bsp", 1, 9), NAMED[0], true)], namespace: "My.Game" };

async function expectQuiet(shop, [program, ...args]) {
  const { code, stdout, stderr } = await shop.launch(program, args).done;
  expect(code, stdout + stderr).toBe(0);
}

/** The options of Vite's template for TypeScript. */
const VITE = {
  ...{
    target: "ES2022",
    lib: ["ES2022", "DOM", "DOM.Iterable"],
    module: "ESNext",
    moduleResolution: "bundler",
    types: [],
  },
  ...{
    useDefineForClassFields: true,
    allowImportingTsExtensions: true,
    verbatimModuleSyntax: true,
    moduleDetection: "force",
  },
  ...{ noEmit: true, strict: true, noUnusedLocals: true, noUnusedParameters: true, erasableSyntaxOnly: true },
  ...{ noFallthroughCasesInSwitch: true, noUncheckedSideEffectImports: true },
};

test("the TypeScript compiles under tsc --init, and under Vite's template, which allows only what Node can strip", async () => {
  const shop = gameWith("TypeScript", EXPORTED, { "package.json": { type: "module" } });
  await expectQuiet(shop, [...TSC, "--init"]);
  expect(shop.read("tsconfig.json")).toContain('"noUncheckedIndexedAccess": true');
  await expectQuiet(shop, TSC);
  shop.write("tsconfig.json", { compilerOptions: VITE });
  await expectQuiet(shop, TSC);
});

test.skipIf(lacksProgram("mypy", "pyflakes3"))("the Python passes a strict mypy and pyflakes", async () => {
  const shop = gameWith("Python", EXPORTED);
  await expectQuiet(shop, ["mypy", "--strict", "--python-version", "3.10", "--explicit-package-bases", "."]);
  await expectQuiet(shop, ["pyflakes3", "."]);
});

test.skipIf(lacksEngine("Mono"))(
  "the C# needs no reflection, and its one file compiles beside a game's own Room and Door",
  async () => {
    const shop = gameWith("Mono", EXPORTED, {
      "Own.cs": "class Room { } class Door { } namespace Core { class Level { } }",
    });
    for (const file of ["FinalRoom.cs", "Tuning.cs", "check/SelfCheck.cs"])
      expect(shop.read(file)).not.toMatch(/Reflection|GetType|typeof|Activator|dynamic/);
    await expectQuiet(shop, [
      "mcs",
      "-target:library",
      "-checked",
      "-warnaserror",
      "-warn:4",
      "-langversion:6",
      "FinalRoom.cs",
      "Own.cs",
    ]);
    expect((await runIn("Mono", shop)).stdout).toBe("All 1 levels agree.\n");
  },
);

test.skipIf(lacksEngine("Godot 4"))("the GDScript has no warning, and no declaration without a type", async () => {
  const shop = gameWith("Godot 4", EXPORTED, {
    "warnings.gd": `extends SceneTree
func _init():
	for setting in ProjectSettings.get_property_list():
		if setting.name.begins_with("debug/gdscript/warnings/") and str(ProjectSettings.get_setting(setting.name)) == "1":
			print(setting.name.trim_prefix("debug/"), "=2")
	quit()
`,
    "serve.gd":
      'extends SceneTree\nconst Tuning = preload("tuning.gd")\nfunc _init() -> void:\n\tprint(Tuning.to_line([]))\n\tquit()\n',
  });
  const usual = (await runIn("Godot 4", shop, "warnings")).stdout.match(/^gdscript.*/gm);
  expect(usual.length).toBeGreaterThan(20);
  shop.write(
    "project.godot",
    `config_version=5\n[debug]\n${usual.join("\n")}\ngdscript/warnings/untyped_declaration=2\n`,
  );
  expect((await runIn("Godot 4", shop, "warnings")).stderr).toContain("treated as error");
  expect(await runIn("Godot 4", shop)).toMatchObject({
    stderr: "",
    stdout: expect.stringContaining("All 1 levels agree."),
  });
  expect(await runIn("Godot 4", shop, "serve")).toMatchObject({ stderr: "", stdout: expect.stringContaining("[]") });
});
