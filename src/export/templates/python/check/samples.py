"""Maps as they were written, each with the level that "dungeon-tuner pick" makes of it."""

# <samples>
