# A bot plays each level: it fetches the key, fights goblins, drinks potions and meets the boss.
# The aim is a close fight that is won about half the time. The weights and the two counts are tuned for that.
source: { generator: branching, rooms: 10..60 }
goals: [depthShare >= 0.4, area >= 25]
roles:
  key: { goals: [leaf == 1, detour.final >= 2], opens: final }
things:
  goblin: { count: { range: 4..60, today: 12 }, where: [steps >= 10, seen == 0], prefer: { progress: 1 }, apart: 3 }
  potion: { count: 1..8, where: [leaf == 1] }
rule: [special == 0, closable == 1]
play: { command: [python3, bot.py] }
targets:
  - mean(play.won) in 0.45..0.6
maximize: mean(play.closeFight)
