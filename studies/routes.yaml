# Two routes to the boss's door, a shop about halfway there, and up to three treasures off the way.
source: { generator: bsp, rooms: 20..45, settings: { loops: 0.8 } }
start: any
# A dead end loses no way in by being sealed, and its one chokepoint is the room before it.
goals: [depth >= 5, leaf == 1, chokepoints <= 1]
roles:
  shop: { goals: [progress.final >= 0.4, progress.final <= 0.6], prefer: { detour.final: -1 } }
  treasure: { goals: [detour.final >= 4], count: 1..3, prefer: { leaf: 1, detour.final: 0.5 } }
maps: { train: 2000, validation: 1000, test: 4000 }
