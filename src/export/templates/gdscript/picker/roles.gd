# Where the roles and their locks go, for one final room.


# "rooms" holds the final room's, and then each role's: none, if it could not be filled.
func place_roles(last):
	var own = {"rooms": [[last]], "locks": [], "holds": {}, "complete": true}
	for role in ROLES:
		own.rooms.append(fill_role(own, role))
		own.complete = own.complete and own.rooms.back().size() > 0
	return own


func fill_role(own, role):
	for named in role.names:
		if own.rooms[named].size() == 0:
			return []
	var taken = {}
	for some in own.rooms:
		for placed in some:
			taken[placed] = true
	var special = fact("special")
	var left = []
	for room in range(count):
		if depth[room] > 0 and special[room] == 0 and not taken.has(room):
			left.append(room)
	for goal in role.goals:
		left = meeting(left, goal, related(goal[1], goal[2], own.rooms))
	var locks = []
	for locked in own.rooms[role.opens] if role.opens >= 0 and left.size() >= role.count else []:
		locks.append(lock_on(locked, own.rooms[0][0], role.name))
		if not can_be_shut(locks.back(), own.locks):
			return []
	if locks.size() > 0:
		left = fetchable(left, own, own.locks + locks)
	if left.size() < role.count:
		return []
	var chosen = best(left, role.count, role.prefer, own.rooms)
	own.locks += locks
	for holder in chosen if locks.size() > 0 else []:
		own.holds[holder] = [role.name.to_lower()]
	return chosen


# A key must lie where it can be fetched while its own lock is shut.
func fetchable(some, own, locks):
	var needs = {}
	for lock in locks:
		needs[lock.room] = lock.key.to_lower()
	var reached = explore(shut, {}, {"walled": walls_of(own.rooms[0][0]), "needs": needs, "holds": own.holds})
	var left = []
	for room in some:
		if reached.has(room):
			left.append(room)
	return left


func related(title, of, placed):
	if of < 0:
		return fact(title)
	if title == "behind":
		return behind_of(placed[of])
	var column = filled(count, 0.0)
	var nearest = filled(count, INF)
	for other in placed[of]:
		var hops = spread([other])
		for room in order:
			if hops[room] < nearest[room]:
				nearest[room] = hops[room]
				column[room] = float(hops[room] + (depth[room] - depth[other] if title == "detour" else 0))
	return column


# A room's ways in from the start's side. "links" are the rooms that they lead from.
func lock_on(room, last, key):
	var lock = {"room": room, "key": key, "gaps": [], "links": [], "secret": false}
	if room == last:
		if entrances[room] != null:
			lock.gaps.append(entrances[room])
		else:
			lock.links.append(parent[room])
		return lock
	var outside = flood(layout, start, {room: true})
	for gap in layout.gaps:
		if gap.room == room and outside.has(gap.passage):
			lock.gaps.append(gap)
	for way in layout.neighbours[room]:
		if outside.has(way) and way >= layout.first_gate:
			lock.secret = true
		elif outside.has(way) and way >= layout.first_link:
			lock.links.append(layout.neighbours[way][0] + layout.neighbours[way][1] - room)
	lock.links.sort()
	return lock


func can_be_shut(lock, others):
	for gap in lock.gaps:
		if own_lock_of(gap) != "":
			return false
		for other in others:
			for taken in other.gaps:
				if taken.first == gap.first:
					return false
	return fact("closable")[lock.room] == 1 and not lock.secret


# The key that a doorway needs by the map's own locks, or "". A lock on only some of its cells can be walked round.
func own_lock_of(gap):
	var locks = {}
	for cell in gap.cells if keys.size() > 0 else []:
		locks[gate_cells[cell].lock if gate_cells.has(cell) else ""] = true
	return locks.keys()[0] if locks.size() == 1 else ""
