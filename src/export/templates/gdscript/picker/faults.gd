# What is wrong with the floor, and with the final room.


func find_faults():
	var faults = []
	var leak = null
	for gap in layout.gaps:
		if leak == null and gap.room == final and (not gap.sound or gap.thoroughfare):
			leak = place_of(gap.first)
		if gap.sound:
			continue
		if gap.width == 1 and boxes[gap.room]["width" if gap.side % 2 == 0 else "height"] > 1:
			faults.append(fault("corner", gap.room, place_of(gap.first), "a corridor takes the corner of %s"))
		else:
			faults.append(fault("along-wall", gap.room, place_of(gap.first), "a corridor runs along the wall of %s"))
	for way in ways:
		if way.segments.size() > 0 and way.gate == null and way.from >= 0 and way.to >= 0 and not can_be_walked(way):
			faults.append(fault("unwalkable", way.from, way.segments[0], "a corridor from %s cannot be walked"))
	if final >= 0 and fact("closable")[final] == 0:
		faults.append(fault("unclosable", final, rooms[final].bounds if leak == null else leak, "the final %s cannot be closed"))
	for gate in shut.gates:
		var sides = {}
		# The earliest room beside it, and a reachable one before any other.
		var ranks = []
		for area in shut.neighbours[gate]:
			sides[secretly.has(area)] = true
			for beside in rooms_on(shut, area):
				ranks.append(beside + (count if depth[beside] < 0 else 0))
		if shut.gates[gate].lock != "" and not secretly.has(gate) and sides.size() == 2:
			var room = ranks.min() % count if ranks.size() > 0 else start
			var place = place_of(shut.gates[gate].cells[0]) if shut.gates[gate].cells.size() > 0 else rooms[room].bounds
			faults.append(fault("unsolvable", room, place, "the key to a lock by %s cannot be fetched"))
	return faults


func fault(kind, room, place, message):
	return {"kind": kind, "room": rooms[room].id, "x": place.x, "y": place.y, "message": message % ("room " + text_of(rooms[room].id))}


# Whether a corridor leads where it says, through only the passages and rooms that it lies in. One with a gate may.
func can_be_walked(way):
	var crossed = {way.to: true}
	for segment in way.segments:
		for cell in cells_in(segment):
			crossed[layout.cells[cell] - 1] = true
	var reached = [way.from]
	for area in reached:
		for next in layout.neighbours[area]:
			var usable = crossed.has(next) or (next >= layout.first_opening and next < layout.first_link)
			if usable and not reached.has(next):
				reached.append(next)
	return crossed.has(-1) or reached.has(way.to)
