# dungeoneer, whose one maze joins all rooms, so that the walk matters and the hops do not.
source: { module: ./outside.mjs, rooms: 10..25, settings: { library: dungeoneer } }
goals: [walkShare >= 0.7, area >= 25]
terms: { walkShare: reward }
