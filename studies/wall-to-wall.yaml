# @mikewesthad/dungeon, through a module that returns tiles.
source: { module: ./outside.mjs, rooms: 10..60, settings: { library: "@mikewesthad/dungeon" } }
goals: [depthShare >= 0.75, area >= 42, turns >= 2]
