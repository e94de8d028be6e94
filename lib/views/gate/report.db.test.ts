import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";
import { jsonLines } from "@/lib/system/json-lines";
import { imported } from "@/lib/testing/imported";
import { loadGate } from "./report";
import { writeGate } from "./write";

test("a pull request gets the checks that broke, as text and without secrets", async () => {
  const secret = ["ghp", "Zq8Lm3Vt7Xc1Bn5Rk9Wd2Hs6Yf4Jp0Ga7TeU"].join("_");
  const name = `tells @team of (#12), <img src=x> [a](https://example.com) **b** \`@c\`\n# with ${secret}`;
  const episodes = ["main", "edit"].flatMap((variant) =>
    Array.from({ length: 8 }, (_, task) => ({
      ...{ task_id: `t${task}`, interface: "full", factors: { variant }, reward: Number(variant === "main") },
      checks: [{ name, passed: variant === "main" }],
    })),
  );
  const { experiment } = await imported({ "runs.jsonl": jsonLines(episodes) });
  const report = await loadGate(experiment, { compare: "variant", baseline: "main" });
  expect(report).toMatchObject({ status: "failed", candidates: [{ candidate: "edit", tasks: 8, delta: -1 }] });
  expect(JSON.stringify(report)).not.toContain(secret);

  const html = new MarkdownIt({ html: true, linkify: true }).render(writeGate(report, "markdown"));
  expect(html).toContain("breaks 8 of 8 checks");
  expect(html).toContain("<code>@team</code> of (<code>#12</code>), &lt;img src=x&gt;");
  expect(html).toContain("**b** <code>`@c`</code> # with");
  expect(html).not.toMatch(/<(?:a|img|h1)\b/);
});
