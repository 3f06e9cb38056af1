# Settings of every kind. Three of the eight matter: a choice, one that only that choice has, and one on a log scale.
source:
  module: ./mixed.mjs
  rooms: 10..60
  settings:
    style: { oneOf: [halls, maze, caves] }
    smooth: { oneOf: [true, false], when: style == caves }
    vaults: { range: 0.0001..1.0, log: true }
    minGap: 2..8
    maxGap: { range: 4..14, step: 2 }
    torches: 0.0..1.0
    palette: { oneOf: [moss, ash, ice, rust] }
    mirror: false..true
  constraints: [maxGap >= minGap + 2]
  baseline:
    { style: maze, smooth: false, vaults: 0.01, minGap: 3, maxGap: 8, torches: 0.5, palette: moss, mirror: false }
goals: [depthShare >= 0.6, area >= 60, leaf == 1]
maps: { train: 2000, validation: 2000, test: 4000 }
