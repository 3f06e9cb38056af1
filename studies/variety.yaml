# Every level has a good boss room, and over many levels it is not always in the same kind of place.
source: { generator: branching, rooms: 10..60 }
goals: [depthShare >= 0.6, area >= 30, specialDistance >= 2]
targets:
  - share(depthShare == 1) <= 0.55 # not always the farthest room
  - mean(depthShare) >= 0.87 # but deep on the whole
  - mean(area) >= 60
  - share(leaf == 1) >= 0.9 # nearly always a dead end
