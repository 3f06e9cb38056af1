# What is walled up so that the entrance is the only way into the final room. What lies behind the room alone stays.


# The gaps by their indexes; the secret doors, each a cell and the side on which the inside lies; and the links to drop.
func seal():
	# What can plainly be reached only through the final room must stay so, even where a secret door leads there too.
	var plainly_outside = flood(layout, start, {final: true}, layout.first_gate)
	var inside = {final: true}
	for next in layout.neighbours[final]:
		if next < layout.first_gate and not plainly_outside.has(next):
			var beyond = flood(layout, next, {final: true}, layout.first_gate)
			for area in beyond if holds_something(beyond) else []:
				inside[area] = true
	var outside = plainly_outside if layout.gates.size() == 0 else explore(layout, {}, {"secrets": true, "barred": inside})

	var gaps = {}
	var kept = {}
	var emptied = {}
	for gap in layout.gaps:
		if gap.room != final:
			continue
		if is_entrance(gap) or not gap.sound or gap.thoroughfare or is_behind(gap.passage, inside, outside):
			kept[gap.passage] = true
		else:
			gaps[gap.index] = true
			var around = layout.neighbours[gap.passage]
			if around.size() <= 2 and around.max() < count and not layout.exits.has(gap.passage):
				emptied[gap.passage] = true
	# So is the far end of a passage that then leads nowhere.
	for other in layout.gaps:
		if other.sound and emptied.has(other.passage) and not kept.has(other.passage):
			gaps[other.index] = true
	return {"gaps": gaps, "secret_doors": secret_doors(inside, outside), "links": dropped_links(inside, outside)}


func is_entrance(gap):
	return final >= 0 and entrances[final] != null and entrances[final].index == gap.index


func holds_something(areas):
	for area in areas:
		if area < count or layout.exits.has(area):
			return true
	return false


func is_behind(area, inside, outside):
	if inside.has(area) or outside.has(area):
		return inside.has(area)
	var barred = {final: true}
	for gate in layout.gates:
		if layout.gates[gate].lock != "" and not secret_keys.has(layout.gates[gate].lock):
			barred[gate] = true
	return holds_something(flood(layout, area, barred))


# Sealing a secret door that joins more than two areas would part the others.
func can_be_walled(gate):
	return layout.neighbours[gate].size() <= 2


func secret_doors(inside, outside):
	var doors = []
	for gate in layout.gates:
		for cell in layout.gates[gate].cells if outside.has(gate) and can_be_walled(gate) else []:
			for side in 4:
				if inside.has(area_at(layout, cell + steps[side])):
					doors.append([cell, side])
					break
	return doors


func dropped_links(inside, outside):
	var dropped = {}
	for area in range(layout.first_link, layout.neighbours.size()):
		for end in 2 if area < layout.first_gate or layout.gates[area].cells.size() == 0 else 0:
			var from = layout.neighbours[area][end]
			var to = layout.neighbours[area][1 - end]
			var entrance = entrances[final] == null and to == final and from == parent[final]
			if inside.has(to) and not entrance and not is_behind(from, inside, outside):
				dropped[from << 32 | to] = true
	var links = []
	for link in sorted_keys(dropped):
		links.append(rooms_in(link))
	return links


# What sealing comes to for a walker on "shut": the room is entered from its parent alone, and left only for what it guards.
func walls_of(last):
	var entries = {}
	for cell in entrances[last].cells if entrances[last] != null else []:
		entries[area_at(shut, cell)] = true
	for way in shut.neighbours[last] if entrances[last] == null else []:
		if shut.neighbours[way].has(parent[last]) and not (shut.gates.has(way) and shut.gates[way].secret):
			entries[way] = true
	var barred = {last: true}
	for gate in shut.gates:
		if is_shut(shut.gates[gate], keys):
			barred[gate] = true
	var outside = flood(shut, start, barred) if guards[last] > 0 else null
	var walled = {}
	for area in shut.neighbours[last]:
		if not entries.has(area):
			walled[area << 32 | last] = true
			if outside == null or outside.has(area):
				walled[last << 32 | area] = true
	return walled
