# The rule, then the score, then the roles.

const ROLES_COST = 1000000

var final = -1
# Of the goals that the level misses.
var cost = INF
var goals = []
var placement = {"rooms": [], "locks": []}
var level = {"final_room": null, "entrance_from": null, "missed": [], "skipped": [], "unchecked": [], "roles": {}, "main_path": [], "links": []}


func choose(map, without_floor):
	if not survey(map, without_floor):
		return false
	var bucket = BUCKETS[0]
	for other in BUCKETS:
		bucket = other if count >= other.min_rooms else bucket
	level["bucket"] = bucket.name
	for wish in GOALS:
		if floorless and lacks(wish[1]):
			level.unchecked.append(wish[0])
		else:
			goals.append(wish)
	var needed = NEEDED.duplicate()
	for condition in bucket.rule + goals:
		needed.append(condition[1])
	for title in needed:
		if lacks(title):
			return refuse("The preset needs " + title + ", which this map cannot tell.")

	var eligible = candidates(bucket.guarding)
	for step in bucket.rule if eligible.size() > 0 else []:
		var left = cheapest(eligible) if step[1] == "goals" else meeting(eligible, step, fact(step[1]))
		if left.size() > 0:
			eligible = left
		else:
			level.skipped.append(step[0])
	if eligible.size() > 0:
		final = best(eligible, 1, bucket.terms, [])[0]
		placement = place_roles(final)
		cost = goals_cost(final) + (0 if placement.complete else ROLES_COST)
	for goal in goals:
		if final < 0 or not holds(fact(goal[1])[final], goal):
			level.missed.append(goal[0])
	for at in range(ROLES.size()):
		level.roles[ROLES[at].name] = ids_of(placement.rooms[1 + at] if final >= 0 else [])
		if level.roles[ROLES[at].name].size() == 0:
			level.missed.append("role " + ROLES[at].name)
	return problem == ""


func build(options):
	var sealing = {"gaps": {}, "secret_doors": [], "links": []}
	var room = final
	while room >= 0:
		level.main_path.push_front(rooms[room].id)
		room = parent[room]
	if final >= 0:
		level.final_room = rooms[final].id
		level.entrance_from = rooms[parent[final]].id
		sealing = seal()
	for link in sealing.links:
		level.links.append({"from": rooms[link[0]].id, "to": rooms[link[1]].id, "state": "sealed"})
	for lock in placement.locks:
		for from in lock.links:
			level.links.append({"from": rooms[from].id, "to": rooms[lock.room].id, "state": "door", "lock": lock.key})
	level["faults"] = find_faults()
	level["doorways"] = place_doors(sealing, options)
	return level


func ids_of(some):
	var ids = []
	for room in some:
		ids.append(rooms[room].id)
	return ids


func holds(actual, condition):
	if actual == condition[4]:
		return condition[3].ends_with("=")
	return condition[3].begins_with(">" if actual > condition[4] else "<")


func meeting(some, condition, values):
	var left = []
	for room in some:
		if holds(values[room], condition):
			left.append(room)
	return left


func goals_cost(room):
	var total = 0
	for goal in goals:
		total += 0 if holds(fact(goal[1])[room], goal) else goal[5]
	return total


# Trying the roles takes time, so it is done only for the rooms that could still come first.
func cheapest(some):
	var ranked = []
	for own in some:
		ranked.append(goals_cost(own) << 32 | own)
	ranked.sort()
	var least = INF
	var left = []
	for rank in ranked:
		var room = rank & 0xFFFFFFFF
		var total = rank >> 32
		if total <= least and ROLES.size() > 0 and not place_roles(room).complete:
			total += ROLES_COST
		if total < least:
			least = total
			left = []
		if total == least:
			left.append(room)
	left.sort()
	return left


# The rooms with the highest sums, and the earliest on a tie. "placed" holds the rooms that relations are to.
func best(some, wanted, terms, placed):
	var scores = filled(some.size(), 0.0)
	for term in terms:
		if term[2] == 0:
			continue
		var values = related(term[0], term[1], placed)
		values = share_of_largest(values) if term[3] else values
		for at in range(some.size()):
			scores[at] += values[some[at]] * term[2]
	var chosen = []
	while chosen.size() < wanted:
		var top = scores.find(scores.max())
		chosen.append(some[top])
		scores[top] = -INF
	return chosen
