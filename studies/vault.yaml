# A locked vault off the main path, with its key some way from it.
source: { generator: bsp, rooms: 10..60 }
goals: [depthShare >= 0.7]
roles:
  vault: { goals: [leaf == 1, detour.final >= 2], prefer: { area: 1 } }
  key: { goals: [distance.vault >= 3], opens: vault }
