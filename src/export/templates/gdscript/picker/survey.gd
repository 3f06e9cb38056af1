# Routes, and which rooms could be final.

# In "layout" the locks that can be opened are open. In "shut", none is.
var layout = {}
var shut = {}
# The keys that can be fetched, those that can be if secret doors are found, and the areas of "shut" then reached.
var keys = {}
var secret_keys = {}
var secretly = {}
# The reachable rooms, nearest first. The depth is -1 for the others.
var order = []
var depth = []
# The earliest neighbour one hop nearer the start.
var parent = []
var guards = []
# The gap that each room would keep as the final room; null across an opening or a link.
var entrances = []


func survey(map, without_floor):
	floorless = without_floor
	if not read_map(map):
		return false
	shut = read_layout({})
	if shut.gates.size() > 0:
		explore(shut, keys, {})
		secretly = explore(shut, secret_keys, {"secrets": true})
	layout = read_layout(keys) if keys.size() > 0 else shut
	order = [start]
	depth = spread(order)
	find_parents()
	count_guarded()
	entrances = filled(count, null)
	for gap in layout.gaps:
		if parent[gap.room] >= 0 and layout.neighbours[parent[gap.room]].has(gap.passage):
			var rival = entrances[gap.room]
			if rival == null or (gap.sound if gap.sound != rival.sound else remoteness(gap) < remoteness(rival)):
				entrances[gap.room] = gap
	return true


# Hops from the nearest room in the queue, which grows to all that are reached; -1 for the others.
func spread(queue):
	var neighbours = layout.neighbours
	var hops = filled(count, -1)
	var crossed = layout.gates.duplicate()
	for origin in queue:
		hops[origin] = 0
	var next = 0
	while next < queue.size():
		for way in neighbours[queue[next]]:
			if crossed.has(way):
				continue
			crossed[way] = true
			for room in neighbours[way]:
				if room < count and hops[room] < 0:
					hops[room] = hops[queue[next]] + 1
					queue.append(room)
		next += 1
	return hops


func find_parents():
	parent = filled(count, -1)
	for area in range(count, layout.first_gate):
		var joined = rooms_on(layout, area)
		var nearest = -1
		for room in joined:
			if nearest < 0 or depth[room] < depth[nearest] or (depth[room] == depth[nearest] and room < nearest):
				nearest = room
		for other in joined:
			if depth[other] > depth[nearest] and (parent[other] < 0 or nearest < parent[other]):
				parent[other] = nearest


# For each room, how many others can be reached only through it: a depth-first search for cut vertices.
func count_guarded():
	var neighbours = layout.neighbours
	var found = filled(layout.first_gate, 0)
	var earliest = found.duplicate()
	var tried = found.duplicate()
	var below = found.duplicate()
	var path = [start]
	var clock = 1
	found[start] = clock
	guards = filled(count, 0)
	while path.size() > 0:
		var area = path.back()
		if tried[area] < neighbours[area].size():
			var next = neighbours[area][tried[area]]
			tried[area] += 1
			if next < found.size() and found[next] == 0:
				clock += 1
				found[next] = clock
				earliest[next] = clock
				path.append(next)
			elif next < found.size() and found[next] < earliest[area]:
				earliest[area] = found[next]
		elif path.pop_back() != start:
			var above = path.back()
			var beyond = below[area] + (1 if area < count else 0)
			below[above] += beyond
			if above < count and earliest[area] >= found[above]:
				guards[above] += beyond
			if earliest[area] < earliest[above]:
				earliest[above] = earliest[area]


# For each room, 1 if every way to it from the start passes one of these, or it is one.
func behind_of(others):
	var reached = flood(layout, start, set_of(others), layout.first_gate)
	var column = []
	for room in range(count):
		column.append(1.0 if others.has(room) or (depth[room] >= 0 and not reached.has(room)) else 0.0)
	return column


# The reachable rooms, but for the start, that cut nothing off: no room unless guarding, and no key.
func candidates(guarding):
	var found = []
	for room in range(count):
		if depth[room] > 0 and (guarding or guards[room] == 0):
			if keys.size() == 0 or explore(shut, {}, {"walled": walls_of(room)}).has_all(order):
				found.append(room)
	return found


# In cells. Not a Vector2, whose parts have single precision.
func centre_of(box):
	return {"x": box.x + box.width / 2.0, "y": box.y + box.height / 2.0}


func middle_of(gap):
	var box = place_of(gap.first)
	box["width" if gap.side % 2 == 0 else "height"] = gap.width
	return centre_of(box)


func squared_distance(a, b):
	return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y)


func remoteness(gap):
	return squared_distance(middle_of(gap), centre_of(boxes[parent[gap.room]]))
