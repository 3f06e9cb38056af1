# The map as cells, with a solid rim.

const SOLID = 0
const LOOSE = -1

# A room's position plus one, LOOSE for other floor, or SOLID. It is empty for a map without floor.
var painted = []
var ground = {}
var stride = 0
# How a position changes with a step north, east, south and west.
var steps = []
# Each room's true cells, in reading order, and the box around them.
var cells_of = []
var boxes = []
# Secret doors and locks by their cells, which are SOLID in "painted".
var gate_cells = {}
var exits = []
# As sets of pairs: rooms whose floors run into each other, and those of a grid of screens that share an edge.
var openings = {}
var screens = {}


func cell_at(x, y):
	return (y - ground.y) * stride + x - ground.x


func place_of(cell):
	return {"x": ground.x + cell % stride, "y": ground.y + int(cell / float(stride)), "width": 1, "height": 1}


func pair(a, b):
	return a << 32 | b if a < b else b << 32 | a


func rooms_in(both):
	return [both >> 32, both & 0xFFFFFFFF]


func cells_in(box):
	var cells = []
	var first = cell_at(box.x, box.y)
	for row in range(box.height):
		cells += range(first + row * stride, first + row * stride + box.width)
	return cells


func set_of(list):
	var members = {}
	for item in list:
		members[item] = true
	return members


func sorted_keys(members):
	var list = members.keys()
	list.sort()
	return list


# Takes the cells that hang together with the first out of a set, and gives them.
func gather(first, left):
	var piece = [first] if left.erase(first) else []
	var next = 0
	while next < piece.size():
		for step in steps:
			if left.erase(piece[next] + step):
				piece.append(piece[next] + step)
		next += 1
	return piece


# Sizes the ground. Until it is painted, it holds the floor of the tiles alone.
func lay_out(doors):
	var covered = boxes.duplicate()
	var width = 0
	for line in tiles:
		width = line.length() if line.length() > width else width
	if tiles.size() > 0:
		covered.append({"x": 0, "y": 0, "width": width, "height": tiles.size()})
		if box_around(covered).hash() != covered.back().hash():
			return refuse("A room lies outside the tiles.")
	var marked = []
	for door in doors:
		if door is Dictionary and door.get("x") != null and (name_of(door.get("type")) == "exit" or gate_of(door) != null):
			marked.append(door)
			covered.append({"x": int(door.x), "y": int(door.y), "width": 1, "height": 1})
	for way in ways:
		covered += way.segments
	var inner = box_around(covered)
	if inner.width * inner.height > 16000000:
		return refuse("The map spans more than 16 million cells.")
	ground = {"x": inner.x - 1, "y": inner.y - 1, "width": inner.width + 2, "height": inner.height + 2}
	stride = ground.width
	steps = [-stride, 1, stride, -1]
	painted = filled(stride * ground.height, SOLID)
	for y in range(tiles.size()):
		var cell = cell_at(0, y)
		for run in tiles[y].replace(" ", "#").split("#"):
			for along in range(run.length()):
				painted[cell + along] = LOOSE
			cell += run.length() + 1
	for own in marked:
		if name_of(own.get("type")) == "exit":
			exits.append(cell_at(int(own.x), int(own.y)))
		else:
			gate_cells[cell_at(int(own.x), int(own.y))] = gate_of(own)
	return true


func paint():
	var strays = []
	for room in rooms:
		var given = []
		for part in room.parts:
			given += cells_in(part)
		given = sorted_keys(set_of(given)) if room.parts.size() > 1 else given
		cells_of.append(true_cells(given, room.parts.size() == 1))
		# A room's stray pieces are passage. Tiles say so by themselves.
		if tiles.size() == 0 and cells_of.back().size() < given.size():
			strays += given
	for index in range(count):
		if not paint_room(index):
			return false
	dig(strays)
	for way in ways:
		for segment in way.segments if way.gate == null else []:
			paint_segment(segment)
	dig(exits)
	paint_gates()
	if tiles.size() > 0 or ways.size() == 0:
		var touching = openings if tiles.size() > 0 else screens
		for cells in cells_of:
			for cell in cells:
				if painted[cell - 1] != painted[cell] or painted[cell - stride] != painted[cell]:
					join(touching, cell - 1, cell)
					join(touching, cell - stride, cell)
	return true


func paint_room(room):
	for cell in cells_of[room]:
		if painted[cell] > 0:
			return refuse("Rooms " + text_of(rooms[painted[cell] - 1].id) + " and " + text_of(rooms[room].id) + " overlap.")
		painted[cell] = room + 1
	if cells_of[room].size() < boxes[room].width * boxes[room].height:
		var places = []
		for own in cells_of[room]:
			places.append(place_of(own))
		boxes[room] = box_around(places)
	return true


func dig(cells):
	for cell in cells:
		if painted[cell] == SOLID:
			painted[cell] = LOOSE


func paint_segment(segment):
	var cells = cells_in(segment)
	for at in range(cells.size()):
		if painted[cells[at]] <= 0:
			painted[cells[at]] = LOOSE
			continue
		# A segment that crosses from one room straight into another cuts the wall between them.
		if at % segment.width > 0:
			join(openings, cells[at] - 1, cells[at])
		if at >= segment.width:
			join(openings, cells[at] - stride, cells[at])


# A secret or locked corridor is so wherever no other floor lies.
func paint_gates():
	for way in ways:
		for segment in way.segments if way.gate != null else []:
			for cell in cells_in(segment):
				if painted[cell] == SOLID and not gate_cells.has(cell):
					gate_cells[cell] = way.gate
	for own in gate_cells.keys():
		if painted[own] > 0:
			gate_cells.erase(own)
		else:
			painted[own] = SOLID


func join(pairs, a, b):
	if painted[a] > 0 and painted[b] > 0 and painted[a] != painted[b]:
		pairs[pair(painted[a] - 1, painted[b] - 1)] = true


# The floor among a room's cells, or all of them if none is floor. If that falls apart, the largest piece.
func true_cells(given, rectangle):
	var cells = given
	if tiles.size() > 0 or gate_cells.size() > 0:
		var free = []
		var open = []
		for cell in given:
			if not gate_cells.has(cell):
				(open if painted[cell] == LOOSE else free).append(cell)
		cells = open if open.size() > 0 else free if free.size() > 0 else given
	if rectangle and cells.size() == given.size():
		return cells
	var left = set_of(cells)
	var largest = []
	for first in cells:
		var piece = gather(first, left)
		largest = piece if piece.size() > largest.size() else largest
	largest.sort()
	return largest


# Every square of floor with this side is part of a room, and squares one step apart are part of the same.
func find_rooms(side):
	# The side of the largest square of floor that ends at each cell.
	var sides = {}
	var corners = {}
	var cell = painted.find(LOOSE)
	while cell >= 0:
		if not gate_cells.has(cell):
			sides[cell] = square_at(cell, sides)
			if sides[cell] >= side:
				corners[cell] = true
		cell = painted.find(LOOSE, cell + 1)
	var square = cells_in({"x": ground.x, "y": ground.y, "width": side, "height": side})
	var claimed = {}
	for first in corners.keys():
		var parts = []
		for corner in gather(first, corners):
			for back in square:
				if not claimed.has(corner - back):
					claimed[corner - back] = true
					parts.append(place_of(corner - back))
		if parts.size() > 0:
			add_room({"id": rooms.size(), "parts": parts})


func square_at(cell, sides):
	return 1 + int(min(sides.get(cell - 1, 0), min(sides.get(cell - stride, 0), sides.get(cell - stride - 1, 0))))


# The room that holds a cell, or else the nearest by walking: the earliest, of several.
func room_nearest(x, y):
	var within = painted.size() > 0 and x > ground.x and y > ground.y and x < ground.x + stride - 1 and y < ground.y + ground.height - 1
	if not within or (painted[cell_at(x, y)] == SOLID and not gate_cells.has(cell_at(x, y))):
		problem = "The start is not on the floor."
		return -1
	for through_gates in [false, true]:
		var ring = [cell_at(x, y)]
		var seen = set_of(ring)
		while ring.size() > 0:
			var met = []
			var next = []
			for cell in ring:
				if painted[cell] > 0:
					met.append(painted[cell] - 1)
				for step in steps:
					if not seen.has(cell + step) and (painted[cell + step] != SOLID or (through_gates and gate_cells.has(cell + step))):
						seen[cell + step] = true
						next.append(cell + step)
			if met.size() > 0:
				return met.min()
			ring = next
	problem = "No room can be reached from the start."
	return -1
