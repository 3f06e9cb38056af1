# A C# program as the generator. The top of Rooms.cs says how to build it.
source: { command: [mono, Rooms.exe], rooms: 10..45, settings: { largest: 6..9 }, baseline: { largest: 7 } }
goals: [depthShare >= 0.7, area >= 25]
roles:
  key: { goals: [leaf == 1, detour.final >= 2], opens: final }
