# Sample maps, each with the level that "dungeon-tuner pick" makes of it. The game does not need this file.

# <samples>
# </samples>
