# rot.js's Rogue generator, through a module that returns tiles.
source: { module: ./rot.mjs, rooms: 10..60, settings: { algorithm: rogue } }
goals: [depthShare >= 0.75, areaShare >= 0.5, turns >= 2, specialDistance >= 2]
