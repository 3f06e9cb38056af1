# A grid of screens, with the boss, a shop and a treasure each in a dead end.
source: { module: ./screens.mjs, rooms: 8..20, thinWalls: true }
goals: [leaf == 1, depthShare >= 0.8]
roles:
  shop: { goals: [leaf == 1], prefer: { depthShare: -1 } }
  treasure: { goals: [leaf == 1, distance.final >= 3] }
buckets: []
