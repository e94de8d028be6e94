import fc from "fast-check";
import { expect, test } from "vitest";
import { Tally } from "./tally";

test("each hash is counted apart, also from those that differ only in their high bits", () => {
  const hash = fc.tuple(fc.nat(3), fc.nat(40)).map(([high, low]) => high * 2 ** 50 + low);
  fc.assert(
    fc.property(fc.array(hash, { maxLength: 300, size: "max" }), (hashes) => {
      const tally = new Tally();
      const earlier = hashes.map((each, at) => hashes.slice(0, at).filter((other) => other === each).length);
      expect(hashes.map((each) => tally.add(each))).toEqual(earlier);
    }),
  );
});
