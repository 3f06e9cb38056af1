# Caves from bare tiles. A chamber seldom has a mouth that takes a door, so the rule does not ask for one.
source: { module: ./cave.mjs, rooms: 8..20 }
goals: [walkShare >= 0.6, area >= 30, narrowSide >= 4]
rule: []
maps: { train: 500, validation: 500, test: 1000 }
