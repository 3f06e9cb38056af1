# What a designer might ask of a boss room, on the built-in generator. `npm start` tunes this study.
name: default
source: { generator: branching, rooms: 10..60 }
goals:
  - depthShare >= 0.7 # deep in the dungeon
  - area >= 42 # roomy enough for a fight
  - turns >= 2 # at the end of a winding route
  - specialDistance >= 2 # not next door to a shop or a reward
  - leaf == 1 # a dead end
  - walkShare >= 0.6 # a long walk from the start
