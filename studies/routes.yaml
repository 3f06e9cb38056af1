# Two routes to the boss's door, a shop about halfway there, and as many treasures as fit.
source: { generator: bsp, rooms: 15..45, settings: { loops: 0.5 } }
start: any
# A dead end loses no way in by being sealed, and its one chokepoint is the room before it.
goals: [depth >= 5, leaf == 1, chokepoints <= 1]
roles:
  shop: { goals: [progress.final >= 0.4, progress.final <= 0.6], prefer: { detour.final: -1 } }
  treasure: { goals: [leaf == 1], count: 1..3, prefer: { detour.final: 1 } }
