import { setImmediate as tick } from "node:timers/promises";
import { expect, test } from "vitest";
import { Orders } from "../../src/maps/orders.ts";

const LATER = [11, 12, 13, 14];

/** Orders on one slot, with the later maps wished for. `made` lists the requests as the maker gets them. */
function ordersAhead({ failing, onShelf = [] } = {}) {
  const [made, shelf] = [[], new Map(onShelf.map((request) => [request, String(request)]))];
  const kept = {
    get: (_, __, requests) => requests.map((request) => shelf.get(request)),
    put: (_, __, requests, texts) => requests.map((request, at) => shelf.set(request, texts[at])),
  };
  const make = async ({ requests }) => {
    made.push(...requests);
    await tick();
    if (requests.includes(failing)) throw new Error("no map");
    return { output: requests.map(String), seconds: requests.length };
  };
  const orders = new Orders({ slots: 1, make }, kept);
  orders.makeAhead([{ source: 0, settings: {}, requests: [...LATER], shelf: "s" }]);
  return { orders, made, ask: (requests) => orders.answers({ source: 0, settings: {}, requests }, "s", {}) };
}

test("later maps wait for those that are needed now, and none is made twice", async () => {
  const { orders, made, ask } = ordersAhead({ onShelf: [11] });
  await ask([1, 2, 3]);
  await orders.stopAhead();
  expect(made).toEqual([1, 2, 3, 12]);
  expect(await ask(LATER)).toEqual(LATER.map(String));
  expect(made).toEqual([1, 2, 3, 12, 13, 14]);
});

test("a later map that fails is reported when it is needed", async () => {
  const { orders, ask } = ordersAhead({ failing: 11 });
  expect(await ask([1])).toEqual(["1"]);
  await orders.stopAhead();
  await expect(ask(LATER)).rejects.toThrow("no map");
});
