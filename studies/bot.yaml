# A bot plays each level: it fetches the key, is worn down, heals at shops and fights the boss. The aim is a close fight.
source: { generator: branching, rooms: 10..60 }
goals: [depthShare >= 0.4, area >= 25]
roles:
  key: { goals: [leaf == 1, detour.final >= 2], opens: final }
rule: [special == 0, closable == 1]
play: { command: [python3, bot.py] }
maximize: mean(play.closeFight)
