# A boss that guards its treasure, behind a door whose key lies down a side branch.
source: { generator: branching, rooms: 10..60 }
goals: [depthShare >= 0.6, area >= 30, guards == 1]
roles:
  treasure: { goals: [behind.final == 1] }
  key: { goals: [leaf == 1, detour.final >= 4], opens: final }
