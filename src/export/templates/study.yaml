# A dungeon-tuner study. Only "source" and "goals" are required. Paths start from this file.

# Where the maps come from. This built-in generator is for trying things out; then use your own:
#   source: { files: maps/*.jsonl }
#   source: { module: ./generator.mjs, rooms: 10..60 }
#   source: { command: [python3, generator.py], rooms: 10..60 }
# For a whole game, with its generator: init --engine godot, unity, python or javascript
source: { generator: branching, rooms: 10..60 }

# What a good final room is. The picker enforces these, and the game makes another map where no room meets them.
goals:
  - walkShare >= 0.7 # at least 70% as far to walk as the farthest room
  - area >= 42 # in cells
  - specialDistance >= 2 # not next door to a shop or a reward
  - leaf == 1 # a dead end
  # - skippable == 0        # the way to the stairs leads through it
  # - { want: turns >= 2, cost: 0.25 }    # a lesser wish: missing it counts as a quarter of a bad map
  # - { want: values.winRate <= 0.6, enforce: false }    # one that the game cannot know: it is only tuned for

# If the player may begin in any room, choosing the start saves most of the maps that are regenerated.
# start: any

# If the game can change a few cells, doorways that hold no door and rooms that are cut off are mended.
# mend: true

# Monsters and loot, on cells that keep clear of doorways, stairs and the player. "draw" shows them.
# things:
#   goblin: { count: 12, where: [steps >= 10, seen == 0], prefer: { progress: 1 }, apart: 3 }
#   potion: { count: 3, where: [leaf == 1] }    # with a bot, a range such as 2..6 is tuned
#   barrel: { count: 0.5, per: room, solid: true }

# What levels are like on average. The weights are tuned to meet these.
# targets:
#   - share(depthShare == 1) <= 0.55    # not always the farthest room

# To tune for how levels play, name a bot. It gets { seed, map, level }, and answers with numbers such as {"fun": 0.7}.
# play: { command: [python3, bot.py] }
# maximize: mean(play.fun)

# With floors, a number may run from the first to the last, and each floor gets settings and counts of its own.
# floors: 10
# targets: [mean(play.hurt) in 0.3..0.4 -> 0.6..0.7]

# The picker to beat, if your game has one today: classic, classic-strict, farthest, leaf-first, or a preset file.
# baseline: classic

# Your generator is asked for maps until the share of bad ones is known to within so many points.
# precision: 2

# To search the generator's settings too, give ranges in its source: settings: { loops: 0..0.3 }
# budget: 10m
