# Caves from bare tiles. Many chambers have no mouth that takes a door: if the boss needs none, add allow: [unclosable].
source: { module: ./cave.mjs, rooms: 8..20 }
goals: [walkShare >= 0.6, area >= 30, narrowSide >= 4]
rule: []
