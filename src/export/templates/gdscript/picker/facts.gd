# The facts. Each is worked out for all rooms when it is first asked for.

var known = {}


func fact(title):
	if not known.has(title):
		known[title] = measure(title)
	return known[title]


# Whether this map cannot tell a fact.
func lacks(title):
	if not geometry and NEED_RECTANGLES.has(title):
		return true
	if title != "walk" and title != "walkShare":
		return floorless and ["doorFaults", "stubs", "twinDoors"].has(title)
	for room in rooms if floorless else []:
		if room.given.get("walk") != null:
			return false
	return floorless or layout.first_gate > layout.first_link


func all_facts():
	var titles = {}
	for own in FACTS:
		if not lacks(own):
			titles[own] = true
	for holder in rooms:
		for value in holder["values"]:
			titles[value] = true
	var strict = candidates(false)
	var list = []
	for room in sorted_keys(set_of(order)):
		list.append({"id": rooms[room].id, "candidate": strict.has(room), "facts": {}})
		for title in titles:
			list.back().facts[title] = fact(title)[room]
	return list


func share_of_largest(values):
	var largest = 0.0
	for value in values:
		# Not with max(), which has single precision in Godot 3.
		if value != INF and abs(value) > largest:
			largest = abs(value)
	var shares = []
	for own in values:
		shares.append(1.0 if own == INF else own / largest if largest > 0.0 else 0.0)
	return shares


func measure(title):
	match title:
		"depthShare", "areaShare", "walkShare":
			return share_of_largest(fact(title.trim_suffix("Share")))
		"leaf":
			return leaves()
		"turns":
			return turns()
		"specialDistance":
			return special_distances()
		"closable":
			if not floorless:
				return closables()
		"walk":
			if not floorless:
				return walks()
		"unreachable", "doorFaults", "rooms", "loops", "deadEnds", "deepest", "meanArea", "stubs", "twinDoors":
			return filled(count, float(of_the_map(title)))
	var column = []
	for room in range(count):
		column.append(float(of_a_room(title, room)))
	return column


func of_a_room(title, room):
	match title:
		"depth":
			return depth[room]
		"depthPerRoom":
			return float(depth[room]) / count
		"guards":
			return guards[room]
		"turniness":
			return 0.0 if depth[room] < 2 else fact("turns")[room] / (depth[room] - 1)
		"area":
			return cells_of[room].size() if cells_of.size() > 0 else boxes[room].width * boxes[room].height
		"narrowSide":
			return narrow_side(room)
		"special":
			return SPECIAL.has(rooms[room].type)
		"nearSpecial":
			var hops = fact("specialDistance")[room]
			return 0.0 if hops >= 4 else 1.0 if hops <= 1 else (4 - hops) / 3
		"beeline":
			return sqrt(squared_distance(centre_of(boxes[start]), centre_of(boxes[room])))
		"marked":
			return rooms[room].type == "final"
		"closable":
			return field(rooms[room].given, "closable", true)
		"walk":
			return field(rooms[room].given, "walk", 0)
	if not title.begins_with("values."):
		problem = "There is no fact " + title + "."
	return rooms[room]["values"].get(title, 0.0)


func of_the_map(title):
	var total = 0.0
	match title:
		"rooms":
			return count
		"deepest":
			return depth[order.back()]
		"unreachable":
			for room in range(count):
				total += float(depth[room] < 0 and not secretly.has(room))
		"deadEnds":
			for reached in order:
				total += fact("leaf")[reached]
		"meanArea":
			for area in fact("area"):
				total += area
			total /= count
		"doorFaults", "stubs":
			for gap in layout.gaps:
				var stub = rooms_on(layout, gap.passage).size() == 1 and not layout.exits.has(gap.passage)
				total += float(stub if title == "stubs" else not gap.sound)
		"loops":
			total = 1 - order.size()
			for way in range(count, layout.first_gate):
				var joined = rooms_on(layout, way)
				total += joined.size() - 1 if joined.size() > 1 and depth[joined[0]] >= 0 else 0
		"twinDoors":
			var seen = {}
			for passage in range(count, layout.first_opening):
				var ends = rooms_on(layout, passage)
				if ends.size() == 2:
					total += float(seen.has(pair(ends[0], ends[1])))
					seen[pair(ends[0], ends[1])] = true
	return total


# At most one neighbour, or at most one way in.
func leaves():
	var ways_in = filled(count, 0)
	for gap in layout.gaps:
		ways_in[gap.room] += 1
	for area in range(layout.first_opening, layout.first_gate):
		for joined in rooms_on(layout, area):
			ways_in[joined] += 1
	var column = []
	for room in range(count):
		var around = {room: true}
		for way in layout.neighbours[room]:
			for other in layout.neighbours[way] if way < layout.first_gate else []:
				if other < count:
					around[other] = true
				if around.size() > 2:
					break
		var stated = floorless and field(rooms[room].given, "ways_in", 2) <= 1
		column.append(float(around.size() <= 2 or ways_in[room] <= 1 or stated))
	return column


func turns():
	var column = filled(count, 0.0)
	var heading = filled(count, "")
	for room in order:
		if room == start:
			continue
		var from = parent[room]
		var east = centre_of(boxes[room]).x - centre_of(boxes[from]).x
		var south = centre_of(boxes[room]).y - centre_of(boxes[from]).y
		if abs(east) >= abs(south):
			heading[room] = "east" if east >= 0 else "west"
		else:
			heading[room] = "south" if south > 0 else "north"
		column[room] = column[from] + (1 if depth[room] > 1 and heading[room] != heading[from] else 0)
	return column


func special_distances():
	var origins = []
	for room in order:
		if fact("special")[room] == 1:
			origins.append(room)
	var column = []
	for hops in spread(origins):
		column.append(INF if hops < 0 else float(hops))
	return column


# The side of the largest square that fits.
func narrow_side(room):
	if fact("area")[room] == boxes[room].width * boxes[room].height:
		return min(boxes[room].width, boxes[room].height)
	var sides = {}
	for cell in cells_of[room]:
		sides[cell] = square_at(cell, sides)
	return sides.values().max()


func closables():
	var column = filled(count, 1.0)
	for gap in layout.gaps:
		if not gap.sound or gap.thoroughfare:
			column[gap.room] = 0.0
	for opening in openings:
		for open in rooms_in(opening):
			column[open] = 0.0
	# A secret door that cannot be walled up may lead into a room, into a passage of its own, or into what it guards.
	for gate in layout.gates:
		for area in [] if can_be_walled(gate) else layout.neighbours[gate]:
			var joined = rooms_on(layout, area)
			var room = joined[0] if joined.size() > 0 else -1
			while room >= 0 and room != start:
				var behind = behind_of([room])
				var all_behind = true
				for own in joined:
					all_behind = all_behind and behind[own] == 1
				column[room] = 0.0 if all_behind else column[room]
				room = parent[room]
	return column


# The fewest steps from the start's centre to each room's entrance or, without one, to its nearest cell.
func walks():
	var middle = {"x": boxes[start].x + (boxes[start].width >> 1), "y": boxes[start].y + (boxes[start].height >> 1)}
	var first = cells_of[start][0]
	for own in cells_of[start]:
		first = own if squared_distance(place_of(own), middle) < squared_distance(place_of(first), middle) else first
	# Each cell that is reached turns SOLID in "left".
	var cells = layout.cells
	var left = cells.duplicate()
	var taken = filled(cells.size(), 0)
	var queue = [first]
	left[first] = SOLID
	# The queue grows as the loop runs.
	for here in queue:
		for step in steps:
			var next = here + step
			var label = left[next]
			if label == SOLID:
				continue
			if label == cells[here] or label > count or cells[here] > count or openings.has(pair(cells[here] - 1, label - 1)):
				left[next] = SOLID
				taken[next] = taken[here] + 1
				queue.append(next)
	var column = filled(count, 0.0)
	for room in order:
		var ends = []
		for cell in entrances[room].cells if entrances[room] != null else cells_of[room]:
			ends.append(taken[cell])
		column[room] = float(ends.min())
	return column
