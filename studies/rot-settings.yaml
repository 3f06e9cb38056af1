# rot-uniform.yaml with the generator's settings searched as well.
source:
  module: ./rot.mjs
  rooms: 10..60
  settings: { algorithm: uniform, minWidth: 3..6, minHeight: 3..4, dug: 0.1..0.2 }
  baseline: { minWidth: 3, minHeight: 3, dug: 0.15 }
goals: [depthShare >= 0.75, areaShare >= 0.5, turns >= 2, specialDistance >= 2]
budget: 5m
