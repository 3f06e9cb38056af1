# A Python program as the generator, with a value of its rooms in the goals and in the score.
source: { command: [python3, rooms.py], rooms: 10..60, settings: { branches: 0.4 } }
goals: [depthShare >= 0.7, area >= 36, values.danger >= 2]
roles:
  key: { goals: [leaf == 1, detour.final >= 2], opens: final }
terms: { values.danger: reward }
