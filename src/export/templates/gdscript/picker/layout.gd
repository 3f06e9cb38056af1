# How a map hangs together, as a graph of areas: rooms, passages, openings, links and shut gates, in that order.
# A gap is a doorway: a longest straight run of passage cells along one side of a room. Its "side" is the way into the
# room, clockwise from north. It is sound if solid beyond both ends, and a thoroughfare if two ways meet in it.


func is_shut(gate, held):
	return gate.secret or not held.has(gate.lock)


# Secret doors are shut, and so is every lock but those that the held keys open.
func read_layout(held):
	# "cells" holds each cell's area plus one, or SOLID. Gates are SOLID there, and in "gate_areas" instead.
	var own = {"neighbours": [], "cells": painted.duplicate(), "gaps": [], "gates": {}, "gate_areas": {}, "exits": {}}
	for _room in range(count):
		own.neighbours.append([])
	var closed = {}
	for gate_cell in sorted_keys(gate_cells):
		if is_shut(gate_cells[gate_cell], held):
			closed[gate_cell] = true
		else:
			own.cells[gate_cell] = LOOSE
	var gaps = {}
	var cell = own.cells.find(LOOSE)
	while cell >= 0:
		add_passage(own, cell, gaps)
		cell = own.cells.find(LOOSE, cell)
	for rank in sorted_keys(gaps):
		var gap = gaps[rank]
		gap["index"] = own.gaps.size()
		gap.thoroughfare = gap.thoroughfare or (closed.size() + exits.size() > 0 and meets_gate_or_exit(own, gap, closed))
		own.gaps.append(gap)
	own["first_opening"] = own.neighbours.size()
	for opening in openings:
		add_area(own, rooms_in(opening))
	add_links(own, held)
	add_gates(own, closed)
	for exit in exits:
		if area_at(own, exit) >= 0:
			own.exits[area_at(own, exit)] = true
	return own


func add_area(own, around):
	for other in around:
		own.neighbours[other].append(own.neighbours.size())
	own.neighbours.append(around)
	return own.neighbours.size() - 1


func add_passage(own, first, gaps):
	var cells = own.cells
	var label = own.neighbours.size() + 1
	var walls = []
	var open = [first]
	cells[first] = label
	while open.size() > 0:
		var cell = open.pop_back()
		for side in 4:
			var next = cell + steps[side]
			if cells[next] == LOOSE:
				cells[next] = label
				open.append(next)
			elif cells[next] > 0 and cells[next] <= count:
				walls.append([cell, side])
	var met = {}
	for wall in walls:
		var gap = gap_at(cells, wall[0], wall[1])
		if gap != null:
			gaps[(gap.room * cells.size() + gap.first) * 4 + gap.side] = gap
			met[gap.room] = true
	add_area(own, met.keys())


# Null unless this is the doorway's first cell.
func gap_at(cells, first, side):
	var inward = steps[side]
	var along = steps[1 + side % 2]
	var room = cells[first + inward]
	if cells[first - along] == cells[first] and cells[first - along + inward] == room:
		return null
	var own = []
	var end = first
	var before = SOLID
	var ways_behind = 0
	while cells[end] == cells[first] and cells[end + inward] == room:
		var behind = cells[end - inward]
		if behind != SOLID and (before == SOLID or (behind <= count and before <= count and behind != before)):
			ways_behind += 1
		before = behind
		own.append(end)
		end += along
	return {
		"room": room - 1, "passage": cells[first] - 1, "first": first, "cells": own, "width": own.size(), "side": side,
		"inward": inward, "along": along, "sound": cells[first - along] == SOLID and cells[end] == SOLID, "thoroughfare": ways_behind > 1,
	}


# Exits and secret doors are ways too.
func meets_gate_or_exit(own, gap, closed):
	var leads_on = own.neighbours[gap.passage].size() > 1
	var holds_exit = false
	for cell in gap.cells:
		if gap.width > 1 and closed.has(cell - gap.inward):
			return true
		leads_on = leads_on or own.cells[cell - gap.inward] != SOLID or closed.has(cell - gap.inward)
		holds_exit = holds_exit or exits.has(cell)
	return closed.has(gap.first - gap.along) or closed.has(gap.cells.back() + gap.along) or (leads_on and holds_exit)


func add_links(own, held):
	var links = screens.duplicate()
	var gated = []
	for way in ways:
		if way.segments.size() == 0 and way.from != way.to:
			if way.gate != null and is_shut(way.gate, held):
				gated.append(way)
			else:
				links[pair(way.from, way.to)] = true
	own["first_link"] = own.neighbours.size()
	for link in links:
		add_area(own, rooms_in(link))
	own["first_gate"] = own.neighbours.size()
	for barred in gated:
		own.gates[add_area(own, [barred.from, barred.to])] = {"secret": barred.gate.secret, "lock": barred.gate.lock, "cells": []}


# Cells side by side that open alike are one wide door.
func add_gates(own, closed):
	var kinds = {}
	for cell in closed:
		var kind = str(gate_cells[cell])
		kinds[kind] = kinds.get(kind, {})
		kinds[kind][cell] = true
	for first in closed:
		var gate = gate_cells[first].duplicate()
		gate["cells"] = gather(first, kinds[str(gate_cells[first])])
		gate.cells.sort()
		var touched = {}
		for part in gate.cells:
			for step in steps:
				touched[area_at(own, part + step)] = true
		touched.erase(-1)
		if gate.cells.size() > 0:
			own.gates[add_area(own, touched.keys())] = gate
		for member in gate.cells:
			own.gate_areas[member] = own.neighbours.size() - 1


# -1 for a cell that is solid.
func area_at(own, cell):
	return own.gate_areas.get(cell, own.cells[cell] - 1)


func rooms_on(own, area):
	var joined = []
	for next in [area] if area < count else own.neighbours[area]:
		if next < count:
			joined.append(next)
	return joined


# The set of areas that can be reached from the origin, without entering a barred one or any from "limit" on.
func flood(own, origin, barred, limit = INF):
	var neighbours = own.neighbours
	var reached = {origin: true}
	var open = [origin]
	while open.size() > 0:
		for next in neighbours[open.pop_back()]:
			if next < limit and not reached.has(next) and not barred.has(next):
				reached[next] = true
				open.append(next)
	return reached


# The set of areas that can be reached from the start, adding the keys on the way to those held. "how" may have secrets;
# a set of barred areas; a set of walled pairs, each from << 32 | to; and by room, a further key that it needs or holds.
func explore(own, held, how):
	var barred = how.get("barred", {})
	var walled = how.get("walled", {})
	var needs = how.get("needs", {})
	var holds = how.get("holds", {})
	var reached = {start: true}
	var open = [start]
	var waiting = []
	while open.size() > 0:
		var area = open.pop_back()
		if area < count:
			for key in rooms[area]["keys"] + holds.get(area, []):
				held[key] = true
		for next in own.neighbours[area]:
			if reached.has(next) or barred.has(next) or walled.has(area << 32 | next):
				continue
			var gate = own.gates.get(next)
			var lock = needs.get(next, "") if gate == null else gate.lock
			if gate != null and gate.secret and not how.has("secrets"):
				continue
			if lock == "":
				reached[next] = true
				open.append(next)
			else:
				waiting.append([next, lock])
		for door in waiting if open.size() == 0 else []:
			if held.has(door[1]) and not reached.has(door[0]):
				reached[door[0]] = true
				open.append(door[0])
	return reached
