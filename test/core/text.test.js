import fc from "fast-check";
import { expect, test } from "vitest";
import { parseNumber, quote, trimmed } from "../../src/core/base/text.ts";
import { forAll } from "../support/layouts.js";

// The core has no regular expressions and no JSON library, so these hold it to JavaScript's.

test("a quoted value is its JSON, cut to 60 characters", () => {
  forAll(
    fc.oneof(fc.jsonValue({ stringUnit: "binary-ascii" }), fc.string({ unit: "grapheme", maxLength: 99, size: "max" })),
    500,
    (value) => {
      const characters = [...JSON.stringify(value)];
      expect(quote(value)).toBe(
        characters.length > 60 ? `${characters.slice(0, 57).join("")}...` : characters.join(""),
      );
    },
  );
});

test("white space is JavaScript's", () => {
  const all = Array.from({ length: 0x10000 }, (_, code) => String.fromCharCode(code));
  expect(all.filter((character) => trimmed(`${character}a${character}`) === "a")).toEqual(
    all.filter((character) => character.trim() === ""),
  );
});

test("a number is a finite decimal", () => {
  forAll(fc.string({ unit: fc.constantFrom(..."0199..eE+- x"), maxLength: 6 }), 3000, (text) => {
    if (/^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i.test(text) && Number.isFinite(Number(text)))
      expect(parseNumber(text)).toBe(Number(text));
    else expect(() => parseNumber(text)).toThrow("is not a number");
  });
});
