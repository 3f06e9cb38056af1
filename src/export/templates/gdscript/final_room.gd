# Chooses a dungeon's final room exactly as "dungeon-tuner pick" does. It uses only what Godot 3 and 4 share.
#
#   var choice = preload("final_room.gd").pick(rooms, start_id)
#
# Each room is a Dictionary:
#   id
#   neighbours           the ids of the rooms that can be walked to without crossing a third; one side is enough
#   x, y, width, height  the floor, in whole cells; y grows south. A plain graph leaves all four out
#   type                 optional
#   ways_in              optional: its doorways. Give this if one corridor can serve three rooms or more
#   closable             optional: false if it has an opening that can hold neither door nor wall
#   walk                 optional: the steps from the start's centre to its entrance, for goals on walks
#   values               optional: a Dictionary of numbers
# The order of the rooms settles ties, so keep the order in which the maps were tuned.
#
# The choice is a Dictionary too, or null after an error:
#   final_room     null when the start reaches no room
#   entrance_from  the neighbour that the entrance faces. Wall up the final room's other doorways
#   bucket
#   missed         the goals that the final room misses. If there are any, make another map
#   unchecked      the goals that cannot be told from these rooms, and so played no part
#   skipped        the conditions that no room met

# A condition is [text, fact, operator, value], and a goal has its cost too. A term is [fact, weight, scaled]. Terms
# stand in the order of the sum; a penalty's weight is negative.
# <preset>
const SPECIAL = []
const NEEDED = []
const NEED_RECTANGLES = []
const GOALS = []
const BUCKETS = []
# </preset>


static func pick(rooms, start_id):
	var map = _survey(rooms, start_id)
	if map == null:
		return null
	var bucket = BUCKETS[0]
	for other in BUCKETS:
		if rooms.size() >= other["min_rooms"]:
			bucket = other
	var choice = {"final_room": null, "entrance_from": null, "bucket": bucket["name"], "missed": [], "unchecked": [], "skipped": []}
	var needed = NEEDED.duplicate()
	for step in bucket["rule"]:
		needed.append(step[1])
	for fact in needed:
		if _lacks(rooms, fact):
			return _fail("The preset needs " + fact + ", which cannot be told from these rooms.")
	var goals = []
	var costs = _filled(rooms.size(), 0)
	for own in GOALS:
		if _lacks(rooms, own[1]):
			choice["unchecked"].append(own[0])
			continue
		goals.append(own)
		var actual = _measure(map, own[1])
		for index in range(rooms.size()):
			costs[index] += 0 if _holds(actual[index], own[2], own[3]) else own[4]

	var eligible = _candidates(map)
	for condition in bucket["rule"]:
		var values = costs if condition[1] == "goals" else _measure(map, condition[1])
		var wanted = condition[3]
		if condition[1] == "goals":
			wanted = INF
			for candidate in eligible:
				if costs[candidate] < wanted:
					wanted = costs[candidate]
		var passing = []
		for room in eligible:
			if _holds(values[room], condition[2], wanted):
				passing.append(room)
		if passing.size() > 0:
			eligible = passing
		elif eligible.size() > 0:
			choice["skipped"].append(condition[0])
	if eligible.size() == 0:
		for goal in goals:
			choice["missed"].append(goal[0])
		return choice

	var scores = _filled(rooms.size(), 0.0)
	for term in bucket["weights"]:
		var values = _measure(map, term[0])
		if term[2]:
			values = _share_of_largest(values)
		for room in eligible:
			scores[room] += values[room] * term[1]
	var best = eligible[0]
	for room in eligible:
		if scores[room] > scores[best]:
			best = room
	choice["final_room"] = rooms[best]["id"]
	choice["entrance_from"] = rooms[_parent(map, best)]["id"]
	for goal in goals:
		if not _holds(_measure(map, goal[1])[best], goal[2], goal[3]):
			choice["missed"].append(goal[0])
	return choice


static func _lacks(rooms, fact):
	if ["doorFaults", "rooms", "loops", "deadEnds", "deepest", "meanArea", "stubs", "twinDoors"].has(fact) or (rooms[0].get("width", 0) == 0 and NEED_RECTANGLES.has(fact)):
		return true
	if not fact.begins_with("walk"):
		return false
	for room in rooms:
		if room.get("walk") != null:
			return false
	return true


static func _fail(message):
	push_error(message)
	return null


static func _holds(actual, operator, value):
	if actual == value:
		return operator.ends_with("=")
	return operator.begins_with(">" if actual > value else "<")


static func _filled(count, value):
	var list = []
	for _index in range(count):
		list.append(value)
	return list


# From here on a room is its position in the list. "order" holds the reachable ones, nearest first.
static func _survey(rooms, start_id):
	var positions = {}
	var sets = []
	for room in range(rooms.size()):
		positions[str(rooms[room]["id"])] = room
		sets.append({})
	if positions.size() < rooms.size():
		return _fail("Two rooms have the same id.")
	if not positions.has(str(start_id)):
		return _fail("There is no room " + str(start_id) + ".")
	for room in range(rooms.size()):
		for id in rooms[room]["neighbours"]:
			if not positions.has(str(id)):
				return _fail("There is no room " + str(id) + ".")
			var other = positions[str(id)]
			if other != room:
				sets[room][other] = true
				sets[other][room] = true
	var neighbours = []
	for own in sets:
		var others = own.keys()
		others.sort()
		neighbours.append(others)
	var order = [positions[str(start_id)]]
	var depth = _spread(order, neighbours)
	return {"rooms": rooms, "start": order[0], "neighbours": neighbours, "order": order, "depth": depth}


# Hops from the nearest room in the queue, which grows to all that are reached; -1 for the others.
static func _spread(queue, neighbours):
	var hops = _filled(neighbours.size(), -1)
	for room in queue:
		hops[room] = 0
	var next = 0
	while next < queue.size():
		for other in neighbours[queue[next]]:
			if hops[other] < 0:
				hops[other] = hops[queue[next]] + 1
				queue.append(other)
		next += 1
	return hops


# The earliest neighbour that is one hop nearer the start.
static func _parent(map, room):
	for other in map["neighbours"][room]:
		if map["depth"][other] == map["depth"][room] - 1:
			return other
	return -1


# The reachable rooms, but for the start, whose removal cuts no other room off: a search for cut vertices.
static func _candidates(map):
	var neighbours = map["neighbours"]
	var found = _filled(neighbours.size(), 0)
	var earliest = found.duplicate()
	var tried = found.duplicate()
	var cuts = {map["start"]: true}
	var path = [map["start"]]
	var clock = 1
	found[map["start"]] = clock
	while path.size() > 0:
		var room = path.back()
		if tried[room] < neighbours[room].size():
			var next = neighbours[room][tried[room]]
			tried[room] += 1
			if found[next] > 0:
				earliest[room] = min(earliest[room], found[next])
			else:
				clock += 1
				found[next] = clock
				earliest[next] = clock
				path.append(next)
		elif path.pop_back() != map["start"]:
			var above = path.back()
			if earliest[room] >= found[above]:
				cuts[above] = true
			earliest[above] = min(earliest[above], earliest[room])
	var candidates = []
	for index in range(neighbours.size()):
		if found[index] > 0 and not cuts.has(index):
			candidates.append(index)
	return candidates


# A fact's value for each room.
static func _measure(map, fact):
	var basis = []
	match fact:
		"depthShare":
			return _share_of_largest(map["depth"])
		"areaShare":
			return _share_of_largest(_measure(map, "area"))
		"walkShare":
			return _share_of_largest(_measure(map, "walk"))
		"turns", "turniness":
			basis = _turns(map)
		"specialDistance", "nearSpecial":
			var origins = []
			for origin in map["order"]:
				if _is_special(map["rooms"][origin]):
					origins.append(origin)
			basis = _spread(origins, map["neighbours"])
	var values = []
	for room in range(map["rooms"].size()):
		values.append(float(_fact_of(map, room, fact, basis)))
	return values


# "basis" holds each room's turns, or its hops to a special room, for the facts that rest on them.
static func _fact_of(map, room, fact, basis):
	var own = map["rooms"][room]
	var depth = map["depth"][room]
	match fact:
		"depth":
			return depth
		"depthPerRoom":
			return float(depth) / map["rooms"].size()
		"leaf":
			return map["neighbours"][room].size() <= 1 or own.get("ways_in", 2) <= 1
		"turns":
			return basis[room]
		"turniness":
			return 0.0 if depth < 2 else float(basis[room]) / (depth - 1)
		"area":
			return own.get("width", 0) * own.get("height", 0)
		"narrowSide":
			return min(own.get("width", 0), own.get("height", 0))
		"special":
			return _is_special(own)
		"specialDistance":
			return INF if basis[room] < 0 else float(basis[room])
		"nearSpecial":
			return 0.0 if basis[room] < 0 else min(3, max(0, 4 - basis[room])) / 3.0
		"closable":
			return own.get("closable", true)
		"walk":
			return own.get("walk", 0)
		"unreachable":
			return map["rooms"].size() - map["order"].size()
		"beeline":
			var step = _offset(map["rooms"][map["start"]], own)
			return sqrt(step[0] * step[0] + step[1] * step[1])
	for key in own.get("values", {}):
		if "values." + str(key).to_lower() == fact:
			return own["values"][key]
	return 0.0


static func _is_special(room):
	return room.get("type") != null and SPECIAL.has(str(room["type"]).strip_edges().to_lower())


static func _share_of_largest(values):
	var largest = 0.0
	for value in values:
		# Not with max(), which has single precision in Godot 3.
		if value != INF and abs(float(value)) > largest:
			largest = abs(float(value))
	var shares = []
	for value in values:
		shares.append(1.0 if value == INF else value / largest if largest > 0.0 else 0.0)
	return shares


# East and south from one room's centre to another's. Not a Vector2, whose parts have single precision.
static func _offset(a, b):
	return [
		b.get("x", 0) - a.get("x", 0) + (b.get("width", 0) - a.get("width", 0)) / 2.0,
		b.get("y", 0) - a.get("y", 0) + (b.get("height", 0) - a.get("height", 0)) / 2.0,
	]


static func _turns(map):
	var turns = _filled(map["rooms"].size(), 0)
	var heading = _filled(map["rooms"].size(), "")
	for room in map["order"]:
		if room == map["start"]:
			continue
		var parent = _parent(map, room)
		var step = _offset(map["rooms"][parent], map["rooms"][room])
		if abs(step[0]) >= abs(step[1]):
			heading[room] = "east" if step[0] >= 0 else "west"
		else:
			heading[room] = "south" if step[1] > 0 else "north"
		turns[room] = turns[parent] + (1 if map["depth"][room] > 1 and heading[room] != heading[parent] else 0)
	return turns
