import fc from "fast-check";
import { expect, test } from "vitest";
import { dominates, findDominators } from "../../src/core/survey/dominators.ts";
import { routesFrom } from "../../src/core/survey/routes.ts";
import { forAll } from "../support/layouts.js";

// Maps have only two-way ways, so these hold the searches to graphs with one-way arcs and chains of ways too.

const directed = fc
  .tuple(fc.integer({ min: 1, max: 8 }), fc.integer({ min: 1, max: 8 }))
  .chain(([rooms, ways]) => {
    const node = fc.nat(rooms + ways - 1);
    return fc.record({
      rooms: fc.constant(rooms),
      nodes: fc.constant(rooms + ways),
      arcs: fc.array(fc.tuple(node, node), { minLength: 8, maxLength: 45, size: "max" }),
      shutWay: fc.integer({ min: rooms, max: rooms + 2 * ways }),
    });
  })
  .map(({ rooms, nodes, arcs: all, shutWay }) => {
    const arcs = all.filter(([from, to]) => from !== to);
    const every = [...Array(nodes).keys()];
    const lists = (pairs) => ({
      first: Int32Array.from([...every, nodes], (node) => pairs.filter(([from]) => from < node).length),
      items: Int32Array.from(pairs.toSorted(([a], [b]) => a - b).map(([, to]) => to)),
    });
    const shut = Int32Array.from(every, (node) => +(node === shutWay));
    const graph = {
      rooms,
      nodes,
      directOnward: lists(arcs),
      directBack: lists(arcs.map((arc) => arc.toReversed())),
      shut,
    };
    const flood = (origin, goesOn) => {
      const reached = new Set([origin]);
      for (const node of reached)
        for (const [from, to] of arcs) if (from === node && !shut[to] && goesOn(node, to)) reached.add(to);
      return reached;
    };
    return { graph, every, flood };
  });

test("a node dominates those that cannot be reached without it", () => {
  forAll(directed, 500, ({ graph, every, flood }) => {
    const found = findDominators(graph, 0);
    const reached = flood(0, () => true);
    for (const node of every) {
      const around = node === 0 ? new Set() : flood(0, (_, to) => to !== node);
      const behind = every.filter((other) => reached.has(other) && !around.has(other));
      expect(every.filter((other) => dominates(found, node, other))).toEqual(behind);
      expect(found.guards[node]).toBe(behind.filter((other) => other < graph.rooms && other !== node).length);
    }
  });
});

test("a hop leads from room to room over any ways, and the parent is the earliest room one hop nearer", () => {
  forAll(directed, 500, ({ graph, every, flood }) => {
    const rooms = every.slice(0, graph.rooms);
    const leadsTo = (room, other) => flood(room, (node) => node === room || node >= graph.rooms).has(other);
    const depths = new Map([[0, 0]]);
    for (const [room, depth] of depths)
      for (const other of rooms) if (!depths.has(other) && leadsTo(room, other)) depths.set(other, depth + 1);
    const { hops, parent } = routesFrom(graph, [0]);
    for (const room of rooms) {
      expect(hops[room]).toBe(depths.get(room) ?? -1);
      expect(parent[room]).toBe(
        rooms.find((nearer) => depths.get(nearer) === depths.get(room) - 1 && leadsTo(nearer, room)) ?? -1,
      );
    }
  });
});
