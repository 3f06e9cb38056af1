# Sample maps, each with what "dungeon-tuner pick" chose on it. The game does not need this file.

# <samples>
const SAMPLES = []
# </samples>
