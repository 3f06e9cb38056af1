// What one level costs in the game.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { toFile } from "../../dist/src/dungeon/dungeon.js";
import { exportCode } from "../../dist/src/export/code.js";
import { sampleOf } from "../../dist/src/export/samples.js";
import { makeLevel, pick } from "../../dist/src/level/index.js";
import { builtInGenerator } from "../../dist/src/sources/generators/index.js";
import { untunedPreset } from "../../dist/src/study/pickers.js";
import { readStudy } from "../../dist/src/study/read-study.js";
import { alternate, DEFAULT_STUDY, inProject, launch, row, scratch, seconds } from "./measure.js";

const generate = builtInGenerator("branching", {});
const TREASURE = untunedPreset(readStudy(inProject("studies/treasure.yaml")));

// Each prints the median milliseconds that a level takes, over some rounds of all the samples.
const CSHARP = `using System; using System.Linq; using DungeonTuner;
class Timing { static void Main() {
  var maps = Samples.Lines.Select(line => SelfCheck.MapOf((Settings)((Settings)Tuning.Parse(line))["map"])).ToList();
  var times = Enumerable.Range(0, 21).Select(round => {
    var watch = System.Diagnostics.Stopwatch.StartNew();
    maps.ForEach(map => FinalRoom.Pick(map));
    return watch.Elapsed.TotalMilliseconds / maps.Count;
  }).OrderBy(time => time).ToList();
  Console.WriteLine("took " + times[10].ToString(System.Globalization.CultureInfo.InvariantCulture));
} }`;
const GDSCRIPT = `extends SceneTree
func _init():
\tvar clock = Engine.get_singleton("Time") if Engine.has_singleton("Time") else OS
\tvar times = []
\tfor line in preload("samples.gd").LINES:
\t\tvar map = preload("tuning.gd").parse(line).map
\t\tvar began = clock.call("get_ticks_usec")
\t\tpreload("final_room.gd").pick(map)
\t\ttimes.append((clock.call("get_ticks_usec") - began) / 1000.0)
\ttimes.sort()
\tprint("took ", times[times.size() >> 1])
\tquit()
`;
const ENGINES = {
  "C# in Mono": ["csharp", "Timing.cs", CSHARP, "mcs -optimize -out:timing.exe *.cs && mono timing.exe"],
  "GDScript in Godot 4": ["gdscript", "timing.gd", GDSCRIPT, "godot4 --headless -s timing.gd"],
  "GDScript in Godot 3": ["gdscript", "timing.gd", GDSCRIPT, "godot3-server --no-window -s timing.gd"],
};

export async function* engines(skip) {
  const maps = Array.from({ length: 60 }, (_, seed) => toFile(generate(seed, 45)));
  for (const [name, preset] of Object.entries({ default: untunedPreset(DEFAULT_STUDY), treasure: TREASURE })) {
    const [library] = await alternate(21, [
      () => (1000 * seconds(() => maps.map((map) => pick(map, preset)))) / maps.length,
    ]);
    yield row(`A level of 45 rooms, ${name}: the level library, which is the TypeScript export`, "ms", {
      ours: library,
    });
    for (const [engine, [format, file, text, script]] of Object.entries(ENGINES)) {
      const folder = scratch("export");
      mkdirSync(folder);
      for (const own of [
        ...exportCode(
          preset,
          name,
          format,
          maps.map((map) => sampleOf(map, preset)),
        ),
        { name: file, text },
      ])
        writeFileSync(join(folder, own.name), own.text);
      const { output, done } = launch("sh", ["-c", `cd "$0" && ${script}`, folder], { XDG_DATA_HOME: folder });
      await done;
      const ours = Number(/took (.*)/.exec(output.stdout)?.[1]);
      if (Number.isNaN(ours)) skip(`${engine}: it could not be run`);
      else
        yield row(
          `The same: ${engine}`,
          "ms",
          format === "csharp" ? { ours, peer: library, ratio: ours / library, atMost: 3 } : { ours, atMost: 16 },
        );
    }
  }
  const delivered = Array.from(
    { length: 10_000 },
    (_, level) =>
      makeLevel((attempt) => toFile(generate(100 * level + attempt, 10 + (level % 51))), TREASURE).level.missed
        .length === 0,
  );
  yield row("Levels with a boss, its treasure and its key, of 10,000", "levels", {
    ours: delivered.filter(Boolean).length,
    atLeast: 10_000,
  });
}
