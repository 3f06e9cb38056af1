// What one level costs in the game.

import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { toFile } from "../../dist/src/dungeon/write.js";
import { exportCode } from "../../dist/src/export/code.js";
import { sampleOf } from "../../dist/src/export/samples.js";
import { generateLevel, pick } from "../../dist/src/level/index.js";
import { builtInGenerator } from "../../dist/src/sources/generators/index.js";
import { untunedPreset } from "../../dist/src/study/pickers.js";
import { readStudy } from "../../dist/src/study/read-study.js";
import { alternate, DEFAULT_STUDY, inProject, launch, row, scratch, seconds } from "./measure.js";

const generate = builtInGenerator("branching", {});
const TREASURE = untunedPreset(readStudy(inProject("studies/treasure.yaml")));

// Each prints the median milliseconds that a level takes, over some rounds of all the samples.
const CSHARP = `using System; using System.Collections.Generic; using System.Linq; using DungeonTuner;
class Timing {
  static IEnumerable<Settings> In(Settings json, string key) => ((List<object>)json[key]).Cast<Settings>();
  static Box Boxed(Box box, Settings json) { box.X = (int)json["x"]; box.Y = (int)json["y"]; box.Width = (int)json["width"]; box.Height = (int)json["height"]; return box; }
  static DungeonMap MapOf(Settings json) => new DungeonMap {
    Start = "" + json["start"],
    Rooms = In(json, "rooms").Select(own => (Room)Boxed(new Room { Id = "" + own["id"], Type = own.ContainsKey("type") ? (string)own["type"] : null }, own)).ToList(),
    Corridors = In(json, "corridors").Select(own => new Corridor { From = "" + own["from"], To = "" + own["to"], Segments = In(own, "segments").Select(part => Boxed(new Box(), part)).ToList() }).ToList(),
  };
  static void Main() {
    var maps = Samples.Lines.Select(line => MapOf((Settings)((Settings)Tuning.Parse(line))["map"])).ToList();
    var options = new DoorOptions { Floor = FLOOR };
    var times = Enumerable.Range(0, 21).Select(round => {
      var watch = System.Diagnostics.Stopwatch.StartNew();
      maps.ForEach(map => FinalRoom.PickOn(map, options, null));
      return watch.Elapsed.TotalMilliseconds / maps.Count;
    }).OrderBy(time => time).ToList();
    Console.WriteLine("took " + times[10].ToString(System.Globalization.CultureInfo.InvariantCulture));
  }
}`;
const GDSCRIPT = `extends SceneTree
func _init():
\tvar clock = Engine.get_singleton("Time") if Engine.has_singleton("Time") else OS
\tvar times = []
\tfor line in preload("check/samples.gd").LINES:
\t\tvar map = preload("tuning.gd").parse(line).map
\t\tvar began = clock.call("get_ticks_usec")
\t\tpreload("final_room.gd").pick(map, {"floor": FLOOR})
\t\ttimes.append((clock.call("get_ticks_usec") - began) / 1000.0)
\ttimes.sort()
\tprint("took ", times[times.size() >> 1])
\tquit()
`;
const PYTHON = `import json, statistics, timeit
from check.samples import LINES
from final_room import pick
maps = [json.loads(line)["map"] for line in LINES]
print("took", 1000 * statistics.median(timeit.repeat(lambda: [pick(map, floor=FLOOR) for map in maps], "gc.enable()", number=1, globals={"gc": timeit.gc})) / len(maps))
`;
const ENGINES = {
  "C# in Mono": ["csharp", "Timing.cs", CSHARP, "mcs -optimize -out:timing.exe -recurse:*.cs && mono timing.exe", 0.3],
  "GDScript in Godot 4": ["gdscript", "timing.gd", GDSCRIPT, "godot4 --headless -s timing.gd", 5],
  "GDScript in Godot 3": ["godot3", "timing.gd", GDSCRIPT, "godot3-server --no-window -s timing.gd", 16],
  Python: ["python", "timing.py", PYTHON, "python3 timing.py", 5],
};

export const ENGINE_NAMES = Object.keys(ENGINES);

/** The milliseconds that a level takes in an export, or NaN if it cannot be run. */
export async function timeIn(engine, preset, maps, inClasses = true, floor = undefined) {
  const [format, file, text, script] = ENGINES[engine];
  const folder = scratch("export");
  mkdirSync(join(folder, "check"), { recursive: true });
  const samples = maps.map((map) => sampleOf(map, ["timed", preset], false, { floor }));
  for (const own of exportCode(format, { presets: [["timed", preset]], origin: "the benchmark", samples }))
    writeFileSync(join(folder, own.name), own.text);
  // The C# above fills in classes only for rooms and corridors. Other maps go in as they were parsed.
  const program = inClasses ? text : text.replace("line => MapOf(", "line => (");
  writeFileSync(join(folder, file), program.replace("FLOOR", floor ?? (format === "python" ? "None" : "null")));
  const { output, done } = launch("sh", ["-c", `cd "$0" && ${script}`, folder], { XDG_DATA_HOME: folder });
  await done;
  return Number(/took (.*)/.exec(output.stdout)?.[1]);
}

export async function* engines(skip) {
  const maps = Array.from({ length: 60 }, (_, seed) => toFile(generate(seed, 45)));
  for (const [name, preset] of Object.entries({ default: untunedPreset(DEFAULT_STUDY), treasure: TREASURE })) {
    const [library] = await alternate(21, [
      () => (1000 * seconds(() => maps.map((map) => pick(map, preset)))) / maps.length,
    ]);
    yield row(`A level of 45 rooms, ${name}: the level library, which is the TypeScript export`, "ms", {
      ours: library,
      atMost: 0.3,
    });
    for (const [engine, [, , , , atMost]] of Object.entries(ENGINES)) {
      const ours = await timeIn(engine, preset, maps);
      if (Number.isNaN(ours)) skip(`${engine}: it could not be run`);
      else yield row(`The same: ${engine}`, "ms", { ours, atMost });
    }
  }
  const delivered = Array.from(
    { length: 10_000 },
    (_, level) =>
      generateLevel(({ seed, rooms }) => toFile(generate(seed, rooms)), TREASURE, { seed: level }).level.missed
        .length === 0,
  );
  yield row("Levels with a boss, its treasure and its key, of 10,000", "levels", {
    ours: delivered.filter(Boolean).length,
    atLeast: 10_000,
  });
}
