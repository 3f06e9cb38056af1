import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { GODOT, godotProject, lacksGodot, quietly, startGodot, withTabs } from "../support/godot.js";
import { comparable, pressingPlay, printedBy, waitingForGame } from "../support/press-play.js";
import { ROOT, until, workshop } from "../support/workshop.js";

const script = (body) => `extends SceneTree
func say(value: Variant) -> void:
	print("= ", JSON.stringify(value))
func _initialize() -> void:
	var game: Node = load("res://dungeon_starter/starter.tscn").instantiate()
	var dungeon: DungeonLevel = game.get_node("DungeonLevel")
	dungeon.build_on_ready = false
${withTabs(body)}
	quit()
`;

const generatorWith = (shop, line) =>
  shop.write(
    "dungeon_starter/starter.gd",
    shop.read("dungeon_starter/starter.gd").replace("\ttiles.clear()", `\t${line}\n\ttiles.clear()`),
  );

describe.skipIf(lacksGodot())("the Godot add-on", () => {
  test("the Inspector changes goals, roles and things with no run, and names what is wrong with them", async () => {
    const shop = await godotProject({
      "t.gd": script(`    root.add_child(game)
    var slot := DungeonThingSlot.new()
    var role := DungeonRoleSlot.new()
    dungeon.things.append(slot)
    dungeon.roles.append(role)
    dungeon.goals = ["area >= 64", ""]
    slot.name = "monster"
    slot.count = "3"
    role.name = "shop"
    role.goals = ["leaf == 0"]
    for file: String in [dungeon.preset_file, ""]:
      dungeon.preset_file = file
      var level: TunedLevel = await dungeon.build(5)
      say([level.final_room.rects[0].get_area() >= 64, level.things.size(), level.rooms_with("shop").size(), level.data.roles.keys()])
    dungeon.preset_file = "res://dungeon_presets/study.json"
    slot.name = "monstr"
    slot.count = ""
    say([await dungeon.build(5), dungeon._get_configuration_warnings()])
    slot.name = ""
    dungeon.goals = ["aera >= 3"]
    say(dungeon._get_configuration_warnings())
    dungeon.preset_file = "res://gone.json"
    say(dungeon._get_configuration_warnings())`),
    });
    const { stdout, stderr } = await startGodot(shop, "-s", "t.gd").done;
    expect(printedBy(stdout), stderr).toEqual([
      [true, 3, 1, ["key", "shop"]],
      [true, 3, 1, ["shop"]],
      [null, ['unknown thing "monstr". Did you mean "monster"? To add it, give it a count.']],
      [expect.stringMatching(/^goal 3: unknown fact "aera". Did you mean "area"/)],
      ["res://gone.json: there is no such file. Export a preset, or clear the Preset File."],
    ]);
    expect(stderr.match(/^\w.*/gm)).toEqual([expect.stringContaining('ERROR: DungeonLevel: unknown thing "monstr"')]);
  });

  test("when no attempt is good the least bad one stands in the scene, and builds take turns", async () => {
    const shop = await godotProject({
      "t.gd": script(`    root.add_child(game)
    dungeon.goals = ["area >= 500", "leaf == 0"]
    dungeon.rooms = 5
    var seeds := []
    dungeon.built.connect(func(made: TunedLevel) -> void: seeds.append(made.map_seed))
    dungeon.build(1)
    var level: TunedLevel = await dungeon.build(2)
    var floor_cells: Array = game.tiles.get_used_cells_by_id(0, Vector2i.ZERO)
    say([level.attempts, level.missed.has("area >= 500"), seeds.size(), floor_cells.size() == level.floor_cells().size() and level.floor_cells().all(func(cell: Vector2i) -> bool: return cell in floor_cells)])`),
    });
    const { stdout, stderr } = await startGodot(shop, "-s", "t.gd").done;
    expect(printedBy(stdout)).toEqual([[100, true, 2, true]]);
    expect(stderr).toMatch(/^WARNING: DungeonLevel: none of 100 maps was good. The best misses: area >= 500/);

    generatorWith(shop, 'set_meta("calls", get_meta("calls", 0) + 1); dice.seed = get_meta("calls")');
    shop.write(
      "t.gd",
      script(`    root.add_child(game)
    dungeon.goals = ["area >= 500"]
    say(await dungeon.build(2))`),
    );
    const refused = await startGodot(shop, "-s", "t.gd").done;
    expect([printedBy(refused.stdout), refused.stderr]).toEqual([
      [null],
      expect.stringContaining("two different maps for one seed"),
    ]);
  });

  test("a sealed way is closed on the walls' own layer, or else by a scene, and a generator's slips are named", async () => {
    const shop = await godotProject({
      "two_layers.gd": `extends Node2D
var gives: Callable
func generate(_map_seed: int) -> Variant:
	$Floor.clear()
	$Walls.clear()
	var rows := ["#############", "#....###....#", "#...........#", "#....###....#", "#...........#", "#....###....#", "#############"]
	for at in 13 * 7:
		var cell := Vector2i(at % 13, at / 13)
		($Floor if rows[cell.y][cell.x] == "." else $Walls).set_cell(cell, 0, Vector2i.ZERO)
	return gives.call(rows)
`,
      "t.gd": script(`    var seal := PackedScene.new()
    seal.pack(game.get_node("Tiles"))
    var tiles: TileSet = game.get_node("Tiles").tile_set
    game.free()
    for kind: String in ["floor", "test", "scene", "alone", "rows", "both", "nothing", "number"]:
      game = load("res://two_layers.gd").new()
      for title: String in ["Floor", "Walls"]:
        var layer := TileMapLayer.new()
        layer.name = title
        layer.tile_set = tiles.duplicate(true)
        if title == "Walls" and kind == "alone":
          layer.tile_set.tile_size *= 2
        game.add_child(layer)
      var layers := game.get_children()
      game.gives = func(rows: Array) -> Variant:
        var tested: Variant = DungeonLevel.from_grid(layers[0], func(cell: Vector2i) -> bool: return layers[1].get_cell_source_id(cell) < 0)
        var of_scene: Variant = DungeonLevel.from_grid([layers[0].get_parent()], func(cell: Vector2i) -> bool: return rows[cell.y][cell.x] == ".")
        return {"floor": layers[0], "test": tested, "scene": of_scene, "alone": layers[0], "rows": rows, "both": layers, "number": 3}.get(kind)
      dungeon = DungeonLevel.new()
      dungeon.preset_file = ""
      dungeon.seal_scene = seal
      game.add_child(dungeon)
      root.add_child(game)
      var level: TunedLevel = await dungeon.build(1)
      if level:
        var sealed: Array = level.doorways.filter(func(doorway: TunedDoorway) -> bool: return doorway.state == TunedDoorway.State.SEALED)
        say([kind, layers[1].get_cell_source_id(sealed[0].cells[0]) == 0, game.get_child_count() - 3 > 0])
      game.free()`),
    });
    const { stdout, stderr } = await startGodot(shop, "--quit-after", "5000", "-s", "t.gd").done;
    expect(printedBy(stdout), stderr).toEqual([
      ["floor", true, false],
      ["test", true, false],
      ["scene", true, false],
      ["alone", false, true],
      ["rows", false, true],
    ]);
    expect(stderr.match(/^\w.*/gm)).toEqual(
      ["rim look like walls", "generate returned nothing", "generate returned int"].map((text) =>
        expect.stringContaining(text),
      ),
    );
  });

  test("it has no warning, loads its logic off the main thread, and builds inside the editor", async () => {
    const shop = await godotProject({
      "warnings.gd": `extends SceneTree
func _init() -> void:
	for setting: Dictionary in ProjectSettings.get_property_list():
		if setting.name.begins_with("debug/gdscript/warnings/") and str(ProjectSettings.get_setting(setting.name)) == "1":
			print(setting.name.trim_prefix("debug/"), "=2")
	quit()
`,
      "t.gd": script(`    load("res://addons/dungeon_tuner/plugin.gd")
    say(ResourceLoader.has_cached("res://addons/dungeon_tuner/internal/final_room.gd"))
    root.add_child(game)
    say((await dungeon.build(1)).missed)`),
      "in_editor.gd": `@tool
extends Node
func _ready() -> void:
	var level: TunedLevel = await get_parent().get_node("DungeonLevel").build(1)
	print("= ", [Engine.is_editor_hint(), level.things.size()])
	get_tree().quit()
`,
    });
    const usual = (await quietly(startGodot(shop, "-s", "warnings.gd"))).match(/^gdscript.*/gm);
    const project = shop.read("project.godot");
    const strict = ["untyped_declaration=2", "exclude_addons=false", 'directory_rules={"res://addons": 1}'].map(
      (line) => `gdscript/warnings/${line}`,
    );
    shop.write("project.godot", `${project}\n[debug]\n${[...usual, ...strict].join("\n")}\n`);
    expect(printedBy(await quietly(startGodot(shop, "--quit-after", "5000", "-s", "t.gd")))).toEqual([false, []]);

    shop.write("project.godot", project);
    shop.write("dungeon_starter/starter.gd", `@tool\n${shop.read("dungeon_starter/starter.gd")}`);
    const scene = shop
      .read("dungeon_starter/starter.tscn")
      .replace("\n[sub", '[ext_resource type="Script" path="res://in_editor.gd" id="3"]\n\n[sub');
    shop.write(
      "dungeon_starter/starter.tscn",
      scene.replace(
        "[connection",
        '[node name="Tool" type="Node" parent="."]\nscript = ExtResource("3")\n\n[connection',
      ),
    );
    const { stdout, stderr } = await startGodot(
      shop,
      "--editor",
      "--quit-after",
      "20000",
      "dungeon_starter/starter.tscn",
    ).done;
    expect([printedBy(stdout), stderr]).toEqual([[[true, 10]], expect.not.stringContaining("SCRIPT ERROR")]);
  });

  test("the tuner hears of a script error, a hexagonal layer and a missing bot", async () => {
    const shop = await godotProject();
    const [generator, study] = [shop.read("dungeon_starter/starter.gd"), shop.read("study.yaml")];
    const stderrOf = async (...args) => {
      const { stderr, game } = await pressingPlay(shop, args, () => startGodot(shop));
      game.child.kill();
      await game.done;
      return stderr;
    };
    generatorWith(shop, "print(settings.sied)");
    expect(await stderrOf("check")).toMatch(/had an error in a script[\s\S]*'sied'[\s\S]*starter.gd:\d+/);
    shop.write("dungeon_starter/starter.gd", generator);
    generatorWith(shop, "tiles.tile_set.tile_shape = TileSet.TILE_SHAPE_HEXAGON");
    expect(await stderrOf("check", "study.yaml")).toMatch(/study.yaml:4: the TileMapLayer "Tiles" has hexagonal tiles/);
    shop.write("dungeon_starter/starter.gd", generator);
    shop.write("study.yaml", `${study}play: { engine: true }\nmaximize: mean(play.won)\n`);
    expect(await stderrOf("tune")).toMatch(/Bot has no play\(level/);
  });

  test("the game runs as usual after a tuner was killed, and a release build never connects", async () => {
    const shop = await godotProject({
      "t.gd": script(`    root.add_child(game)
    say((await dungeon.build(1)).missed)`),
      "release.gd": "extends DungeonLevel\nfunc _is_debug_build() -> bool:\n\treturn false\n",
      "r.gd": script(`    dungeon.set_script(load("res://release.gd"))
    root.add_child(game)
    say((await dungeon.build(1)).missed)`),
    });
    const tuner = await waitingForGame(shop, "check", "study.yaml");
    expect(printedBy(await quietly(startGodot(shop, "-s", "r.gd")))).toEqual([[]]);
    tuner.child.kill("SIGKILL");
    expect((await tuner.done).stderr).not.toContain("has connected");
    expect(shop.has(".dungeon-tuner/connection")).toBe(true);
    expect(printedBy(await quietly(startGodot(shop, "-s", "t.gd")))).toEqual([[]]);
  });
});

describe.skipIf(lacksGodot())("Delve", () => {
  const OWN = /^(addons|\.godot|studies)$/;
  async function delve() {
    const shop = workshop();
    const folder = join(ROOT, "studies/delve");
    for (const name of readdirSync(folder))
      if (!OWN.test(name)) cpSync(join(folder, name), shop.path(name), { recursive: true });
    await shop.text("export", "dungeon_presets/delve.json", "--format", "godot-addon");
    await quietly(startGodot(shop, "--import"));
    return shop;
  }

  test("its curve is the same through Press Play as through a command, with a kill and two copies", async () => {
    const shop = await delve();
    const study = `${shop.read("delve.yaml")}maps: { train: 120, test: 60 }\n`;
    shop.write("delve.yaml", study);
    const tuner = await waitingForGame(shop, "tune", "delve.yaml", "--json");
    const first = startGodot(shop);
    await until(() => tuner.stderr.includes("tuning floor") || tuner.child.exitCode !== null);
    first.child.kill("SIGKILL");
    await first.done;
    const copies = [startGodot(shop), startGodot(shop)];
    const { code, stdout, stderr } = await tuner.done;
    expect([code, stderr]).toEqual([0, expect.stringMatching(/was closed[\s\S]*Copies that are connected: 2/)]);
    await Promise.all(copies.map(quietly));

    shop.write("delve.yaml", study.replaceAll("engine: true", `command: [${[...GODOT, "--", "--dungeon-tuner"]}]`));
    const command = await shop.text("tune", "delve.yaml", "--json", "--db", "command.db");
    expect(comparable(stdout)).toEqual(comparable(command));
    expect(comparable(stdout).floors).toHaveLength(5);
  });

  test("it can be played with the keys, from the first floor to its end", async () => {
    const shop = await delve();
    shop.write(
      "player.gd",
      `extends SceneTree
func _initialize() -> void:
	var game: Node = load("res://delve.tscn").instantiate()
	game.game_seed = 3
	root.add_child(game)
	var bot: Node = game.get_node("Bot")
	while not game.fight or not game.fight.is_over():
		await process_frame
		for _step: int in 100:
			var fight: RefCounted = game.fight
			if not fight or fight.is_over():
				break
			fight.health = 40
			var paths: AStarGrid2D = bot.paths_over(fight.floor_cells.keys())
			var key := InputEventAction.new()
			key.action = game.DIRECTIONS.find_key(paths.get_id_path(fight.hero, bot.next_goal(fight))[1] - fight.hero)
			key.pressed = true
			root.push_input(key)
	print("= ", JSON.stringify(game.get_node("Status").text))
	quit()
`,
    );
    const [status] = printedBy(await quietly(startGodot(shop, "--quit-after", "20000", "-s", "player.gd")));
    expect(status).toMatch(/^Floor 5 of 5 .* You have won!/);
  });
});
