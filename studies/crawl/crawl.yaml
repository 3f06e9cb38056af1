# Ten floors that grow ever more dangerous, and a dragon that kills two heroes in five.
floors: 10
source:
  command: [python3, dungeon.py]
  rooms: 6 -> 12
  settings: { dragonHealth: 20..400 }
  baseline: { dragonHealth: 100 }
goals: [depthShare >= 0.7, { want: area >= 36, floors: 10 }]
things:
  dragon: { count: 1, in: final, floors: 10 }
  goblin: { count: { range: 0..40, today: 4 -> 16 }, where: [steps >= 8] }
  troll: { count: { range: 0..30, today: { byFloor: { 1: 0, 3: 2, 7: 5 } }, rising: true }, where: [steps >= 8] }
  potion: 2
play: { command: [python3, bot.py], watch: [game.py] }
targets:
  - { want: mean(play.hurt) in 0.3..0.4 -> 0.7..0.8, floors: 1..9 }
  - { want: mean(play.died) in 0.3..0.5, floors: 10 }
