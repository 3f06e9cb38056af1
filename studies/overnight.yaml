# The default study's goals, with the generator's settings searched so that fewer maps need making again.
name: overnight
source:
  generator: branching
  rooms: 10..60
  settings:
    minRoomSide: 4..6 # today 4
    maxRoomSide: 9..12 # today 10
    loops: 0..0.3 # today 0.2
    branches: 0.2..0.6 # today 0.4
    bends: 0.2..0.6 # today 0.35
goals:
  - depthShare >= 0.7
  - area >= 42
  - turns >= 2
  - specialDistance >= 2
  - leaf == 1
  - walkShare >= 0.6
maps: { train: 10000, validation: 10000, test: 20000 }
budget: 10m
