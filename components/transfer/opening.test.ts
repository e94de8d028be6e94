import { expect, test } from "vitest";
import type { RawOptions } from "@/lib/study/options";
import { selected } from "@/lib/testing/cells";
import { solving } from "@/lib/testing/records";
import { episodesWith } from "@/lib/testing/study";
import { transferView } from "@/lib/views/transfer/page";
import { opening } from "./opening";

test("Transfer leads with what the tests show", async () => {
  const lead = async (solved: Record<string, number>, query: RawOptions = {}): Promise<string> => {
    const runs = Object.entries({ none: 20, ...solved }).flatMap(([name, count]) =>
      episodesWith({ interface: name }, solving(count, 40)),
    );
    return Object.values(opening((await transferView(selected(runs), query)).block!, "interface")).join(" ");
  };
  expect(await lead({ a: 32, b: 38, c: 18 })).toContain(
    "“b” and “a” are better than “none”. “b”, with the largest clear gain, helped 18",
  );
  expect(await lead({ a: 38, b: 8 })).toContain(
    "“b” is worse than “none”; “a” is better than “none”. “b”, with the largest clear loss",
  );
  expect(await lead({ a: 38, c: 18 }, { interface: "c" })).toContain(
    "“c” is not significantly different from “none”. It helped 0 and hurt 2 of 40 tasks",
  );
  expect(await lead({ a: 21, c: 18 })).toContain("No interface is significantly different from “none”.");
});

test("with repeats, whole tasks do not take the words of shares", async () => {
  const repeat = (name: string, at: number, rewards: number[]) =>
    episodesWith({ interface: name, repeat: at }, rewards);
  const runs = [repeat("none", 0, [0, 1]), repeat("none", 1, [1, 1]), repeat("a", 0, [1, 1]), repeat("a", 1, [1, 1])];
  expect(opening((await transferView(selected(runs.flat()), {})).block!, "interface").support).toContain(
    "It raised the mean on 1 and lowered it on 0 of 2 tasks",
  );
});
