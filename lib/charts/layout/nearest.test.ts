import { expect, test } from "vitest";
import { ownPart } from "./nearest";
import { boxAround } from "./scene";

test("markers that overlap share their ground halfway between them, and one apart keeps all of its own", () => {
  const boxes = [boxAround(10, 10, 5), boxAround(14, 10, 5), boxAround(40, 10, 5)];
  expect(boxes.map((box) => ownPart(box, boxes)?.join(" "))).toEqual([
    "5,5 12,5 12,15 5,15",
    "12,5 19,5 19,15 12,15",
    undefined,
  ]);
});
