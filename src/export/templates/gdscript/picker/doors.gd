# What each doorway holds.

const FACINGS = ["north", "east", "south", "west"]
# Of two doorways that hold one door between them, the one with the earlier claim decides.
enum Claim { ENTRANCE, LOCKED, OPEN, DOOR }


func place_doors(sealing, options):
	var table = {"start": "open", "default": "door"}
	for type in options.get("doors", {}):
		table[name_of(type)] = name_of(options.doors[type])
		if not ["open", "door"].has(table[name_of(type)]):
			push_error("A door state is \"open\" or \"door\", not " + str(options.doors[type]) + ".")
	var hung = hang_doors(sealing.gaps, table)
	var door_cells = {}
	for index in hung:
		door_cells[layout.gaps[index].first] = true
	var doorways = []
	for gap in layout.gaps:
		var state = "sealed" if sealing.gaps.has(gap.index) else "door" if hung.has(gap.index) else "open"
		var doorway = doorway_at(gap.room, gap.first, gap.side, state)
		doorway.width = gap.width
		doorway.sound = gap.sound
		doorway.entrance = is_entrance(gap)
		if state == "door":
			doorway["door"] = door_in(gap, door_cells, float(options.get("cell_size", 1)), options.get("clearance", 0.03))
			if hung[gap.index] != "":
				doorway["lock"] = hung[gap.index]
		doorways.append(doorway)
	for secret in sealing.secret_doors:
		doorways.append(doorway_at(final, secret[0], secret[1], "sealed"))
		doorways.back()["secret"] = true
	return doorways


func doorway_at(room, cell, side, state):
	var place = place_of(cell)
	return {"room": rooms[room].id, "x": place.x, "y": place.y, "width": 1, "facing": FACINGS[side], "sound": true, "state": state, "entrance": false}


# The lock of each gap that holds a door. Gaps that share their cells, or lie back to back, hold one door between
# them. Two different locks keep a door each.
func hang_doors(walled, table):
	var locks = {}
	var by_place = {}
	for own in layout.gaps:
		if own.sound and not walled.has(own.index):
			by_place[4 * own.first + own.side] = own
			locks[own.index] = own_lock_of(own)
	for lock in placement.locks:
		for locked in lock.gaps:
			locks[locked.index] = lock.key
	var hung = {}
	var settled = {}
	for gap in by_place.values():
		if settled.has(gap.index):
			continue
		var facing = (gap.side + 2) % 4
		var other = by_place.get(4 * gap.first + facing, by_place.get(4 * (gap.first - gap.inward) + facing))
		var key = locks[gap.index]
		var first = gap
		var claim = claim_of(gap, key, table)
		if other != null and other.width == gap.width and (key == "" or locks[other.index] in ["", key]):
			settled[other.index] = true
			key = locks[other.index] if key == "" else key
			if claim_of(other, locks[other.index], table) < claim:
				first = other
				claim = claim_of(other, locks[other.index], table)
		if claim != Claim.OPEN:
			hung[first.index] = key
	return hung


func claim_of(gap, key, table):
	if is_entrance(gap):
		return Claim.ENTRANCE
	if key != "":
		return Claim.LOCKED
	if gap.room == final:
		return Claim.OPEN if gap.thoroughfare else Claim.DOOR
	return Claim.OPEN if table.get("start" if gap.room == start else rooms[gap.room].type, table.default) == "open" else Claim.DOOR


func door_in(gap, door_cells, size, clearance):
	# A leaf sweeps a square of corridor behind its doorway, which must be free of walls, rooms and other doors.
	var free = true
	for back in range(1, gap.width + 1):
		for cell in gap.cells:
			var swept = cell - back * gap.inward
			free = free and layout.cells[swept] > count and not door_cells.has(swept)
	var middle = middle_of(gap)
	return {
		"centre": {"x": tidy(middle.x * size), "y": tidy(middle.y * size)},
		"yaw": 90 * gap.side,
		"swing": "out" if free else "slide",
		"collider": {"width": tidy(gap.width * size - clearance), "thickness": tidy(0.1 * size)},
	}


func tidy(metres):
	return floor(metres * 1000000.0 + 0.5) / 1000000.0
