# A C# program as the generator. Build it first: mcs studies/Rooms.cs
source: { command: [mono, Rooms.exe], rooms: 10..60 }
goals: [depthShare >= 0.7, specialDistance >= 3, leaf == 1]
maps: { train: 2000, validation: 2000, test: 4000 }
