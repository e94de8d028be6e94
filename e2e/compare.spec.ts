import type { Page } from "@playwright/test";
import { expect, expectAccessible, test } from "./fixtures";

const run = (name: string, task_id: string, reward: number, actions: string[], more: object = {}): object => ({
  interface: name,
  task_id,
  reward,
  trajectory: actions.map((action) => ({ action, observation: `After ${action}.` })),
  ...more,
});

const OPENING = ["look", "go to hall", "open door", "go to kitchen", "open fridge"];

test("the keyboard leads from the grid to a diff, through its differences and on to the next task", async ({
  page,
  experimentWith,
}) => {
  const name = await experimentWith([
    ...["egg", "mug", "pen"].map((task) => run("none", task, 1, [...OPENING, `take ${task}`, "close fridge", "leave"])),
    run("full", "egg", 0, ["wait"]),
    run("full", "mug", 0, [...OPENING, "take bowl", "close fridge", ...Array<string>(14).fill("inventory")], {
      context: "Prefer bowls.",
    }),
    run("full", "pen", 1, ["look"]),
  ]);
  await page.goto(`/experiments/${name}/tasks?pattern=hurt&interface=full`);
  await expect(page.getByText("2 of 3 tasks where full scores below none.")).toBeVisible();
  // Keys work once the page is hydrated.
  await expect(async () => {
    await page.getByRole("link", { name: "egg", exact: true }).focus();
    await page.keyboard.press("ArrowDown");
    await expect(page.getByRole("link", { name: "mug", exact: true })).toBeFocused({ timeout: 500 });
  }).toPass();
  for (const key of ["ArrowRight", "ArrowRight", "Enter"]) await page.keyboard.press(key);

  await expect(
    page.getByText("The runs diverge at step 6: none did “take mug” where full did “take bowl”."),
  ).toBeVisible();
  const current = page.locator("[aria-current=step]");
  await expect(current).toContainText("First divergence");
  await expect(current.locator("code mark")).toHaveText(["mug", "bowl"]);
  await expect(page.getByRole("button", { name: /Steps 1–[45]: same actions/ })).toBeVisible();
  await expect(page.getByRole("button", { name: /×14/ })).toBeAttached();
  await expectAccessible(page);
  await page.keyboard.press("j");
  await expect(current).toContainText("leave");
  await expect(current).toBeInViewport();

  await page.getByRole("link", { name: "Context diff" }).click();
  await expect(page.locator("[data-kind=added]")).toHaveText("+ Prefer bowls.");
  await page.keyboard.press("[");
  await expect(page.getByRole("heading", { name: "egg" })).toBeVisible();
  await expect(page.getByRole("link", { name: "1 of 2 hurt tasks" })).toBeVisible();
});

test("stepping through hurt tasks shows each under what hurt it", async ({ page, experimentWith }) => {
  const rewards = { none: [1, 1], hint: [0, 1], full: [1, 0.5] };
  const name = await experimentWith(
    Object.entries(rewards).flatMap(([own, [egg, mug]]) => [
      run(own, "egg", egg!, ["look"]),
      run(own, "mug", mug!, ["look"]),
    ]),
  );
  await page.goto(`/experiments/${name}/tasks?pattern=hurt`);
  await page.getByRole("link", { name: "egg", exact: true }).click();
  await expect(page.getByText("On this task none passed and hint failed.")).toBeVisible();
  await page.getByRole("button", { name: "Next task" }).click();
  await expect(page.getByText("On this task none passed and full scored 50.0%.")).toBeVisible();
});

test("two models are compared on a cost, down to an episode's checks", async ({ page, experimentWith }) => {
  const checks = [{ name: "Takes the mug", passed: false, evidence: "It took the bowl." }];
  const name = await experimentWith([
    ...["none", "full"].map((own) => run(own, "mug", 1, ["look"], { backend: "base" })),
    run("full", "mug", 0, OPENING, { backend: "tuned", checks, output: "Here is a bowl." }),
  ]);
  await page.goto(`/experiments/${name}/tasks?compare=backend&metric=steps&pattern=hurt`);
  await expect(page.getByText("1 of 1 task where some backend is higher than base in steps.")).toBeVisible();
  await page.getByRole("link", { name: "mug", exact: true }).click();
  await expect(page.getByText("base took 1 step (passed) and tuned took 5 steps (failed).")).toBeVisible();
  await page.getByLabel("Left side").selectOption({ label: "base · none" });
  await expect(page).toHaveURL(/left_where=interface%3Dnone/);
  await expectAccessible(page);
  await page.getByRole("link", { name: /^Episode page of tuned/ }).click();
  await expect(page.getByRole("region", { name: "Checks: 0 of 1 passed" })).toContainText("It took the bowl.");
  await expect(page.getByRole("region", { name: "Output" })).toHaveText("Here is a bowl.");
  await expectAccessible(page);
});

test("two long runs draw only what is near the screen, and the minimap and step links jump", async ({
  page,
  experimentWith,
}) => {
  const actions = (place: string): string[] =>
    Array.from({ length: 2000 }, (_, step) => `go to ${step % 7 ? "shelf" : place} ${step + 1}`);
  const name = await experimentWith([run("none", "long", 1, actions("desk")), run("full", "long", 0, actions("bed"))]);
  await page.goto(`/experiments/${name}/compare#step-2-1502`);
  const current = page.locator("[aria-current=step]");
  await expect(current).toContainText("go to shelf 1502");
  await expect(current).toBeInViewport();
  expect(await page.locator("[data-kind]").count()).toBeLessThan(60);

  const minimap = page.getByRole("slider", { name: "Minimap" });
  await minimap.click({ position: { x: (await minimap.boundingBox())!.width / 4, y: 10 } });
  await expect(current).toContainText(/go to \w+ (49|50)\d/);
  await expect(current).toBeInViewport();
});

test("markup and terminal escapes in a log are only text", async ({ page, experimentWith }) => {
  const markup = '<img src=x onerror="document.title=1"><script>document.title=1</script>';
  const text = `${markup} \x1b[31mred\x1b[0m`;
  const fields = {
    task: text,
    error: text,
    context: text,
    trajectory: [{ thought: text, action: text, observation: text }],
  };
  const name = await experimentWith([run("none", markup, 1, ["look"]), run("full", markup, 0, [], fields)]);
  for (const address of ["compare", "compare?tab=context", "tasks?view=grid", "tasks?q=onerror+red"]) {
    await page.goto(`/experiments/${name}/${address}`);
    await expect(page.locator("main")).toContainText(`${markup} red`);
    await expect(page.locator("main").locator("img, script")).toHaveCount(0);
    await expect(page.locator("main")).not.toContainText("[31m");
    await expect(page).toHaveTitle(/SkillAlign/);
  }
});

test("a late divergence is brought up by folding, and the summary stays in view", async ({ page, experimentWith }) => {
  // Results that differ keep the common opening from folding by itself.
  const steps = (name: string): object => ({
    trajectory: [...OPENING, ...OPENING.map((action) => `${action} again`), name].map((action) => ({
      action,
      observation: `Seen under ${name}.`,
    })),
  });
  const name = await experimentWith([run("none", "t", 1, [], steps("none")), run("full", "t", 0, [], steps("full"))]);
  const response = await page.goto(`/experiments/${name}/compare`);
  // It is so in the server's HTML already, so nothing jumps when the scripts arrive.
  expect(await response!.text()).toContain("Steps 1–10: same actions");
  await expect(page.getByRole("button", { name: /Steps 1–10: same actions/ })).toBeVisible();
  await expect(page.locator("[aria-current=step]")).toBeInViewport();
  await expect(page.getByText("On this task none passed and full failed.")).toBeInViewport();
});

/** Keys work once the page is hydrated, which is when it starts to ask for the experiment's version. */
async function visit(page: Page, address: string): Promise<void> {
  await page.goto(`/experiments/${address}`);
  await page.waitForResponse(/\/version$/);
}

test("Compare opens on the checks that differ, and older links still reach their step", async ({
  page,
  experimentWith,
}) => {
  const shared = { name: "Has a title", passed: true };
  const name = await experimentWith([
    run("none", "t", 1, ["look", "write"], { checks: [shared, { name: "Sums agree", passed: true }], output: "Six." }),
    run("full", "t", 0, ["look", "guess"], {
      checks: [
        shared,
        { name: "Sums agree", passed: false, evidence: "8 is not 6" },
        { name: "Is short", passed: true },
      ],
      output: "Eight.",
    }),
  ]);
  await visit(page, `${name}/compare`);
  await expect(page.getByRole("list", { name: "Reasons" })).toContainText(
    "different checks, 2 for none and 3 for full",
  );
  const differing = page.getByRole("region", { name: "Checks that differ" });
  await expect(differing.getByRole("listitem")).toHaveText([
    /^Sums agree.*Passed.*Failed8 is not 6$/,
    /^Is short.*Not graded.*Passed$/,
  ]);
  for (const [side, output] of Object.entries({ none: "Six.", full: "Eight." })) {
    await expect(page.getByRole("region", { name: `Output of ${side}` }).getByText(output)).toBeInViewport();
  }
  await expectAccessible(page);

  const current = page.locator("[aria-current=step]");
  await page.keyboard.press("f");
  await expect(current).toContainText("guess");
  await page.getByRole("link", { name: "Checks and output" }).click();
  await expect(differing).toBeVisible();
  await page.goto("about:blank");
  await visit(page, `${name}/compare#step-2-1`);
  await expect(current).toContainText("look");
});

test("on the demo, the verdict, the copied example and both sides' steps are on the first screen", async ({ page }) => {
  await visit(page, "demo/compare");
  const reasons = page.getByRole("list", { name: "Reasons" });
  await expect(reasons).toContainText(/repeats skill text that only it saw.*“take \w+ 1 from \w+”/);
  const current = page.locator("[aria-current=step]");
  await expect(current.locator("code")).toHaveCount(2);
  for (const part of [page.getByText("full failed and compressed passed"), reasons, current]) {
    await expect(part).toBeInViewport({ ratio: 1 });
  }
  await reasons.getByRole("link").first().click();
  await expect(current.getByRole("figure")).toContainText(/Skill text, in [\w-]+Action: take/);
  await expectAccessible(page);
});

test("separate ways stand side by side, and no column is left blank", async ({ page, experimentWith }) => {
  const numbered = (verb: string, count: number): string[] =>
    Array.from({ length: count }, (_, at) => `${verb} ${at + 1}`);
  const name = await experimentWith([
    run("none", "t", 1, ["look", ...numbered("wash", 2), "leave"]),
    run("full", "t", 0, ["look", ...numbered("dig", 12), "leave"]),
  ]);
  await visit(page, `${name}/compare`);
  const rows = page.locator("[data-kind]");
  await expect(rows).toHaveText([
    /look.*look/,
    /wash 1.*dig 1/,
    /wash 2.*dig 2/,
    /Goes on with step 4, “leave”.*dig 3/,
    /leave.*leave/,
  ]);
  await page.getByRole("button", { name: "Steps 5–13: only on this side" }).click();
  await expect(rows).toHaveCount(14);
});

for (const width of [1280, 1360, 1440]) {
  test(`at ${width} px the selection bar leaves the toolbar and the current step in view`, async ({ page }) => {
    await page.setViewportSize({ width, height: 700 });
    await visit(page, "demo/compare?unscored=zero");
    await page.keyboard.press("e");
    for (let press = 0; press < 2; press++) await page.keyboard.press("j");
    const parts = [
      page.getByRole("complementary", { name: "Selection" }),
      page.getByRole("slider", { name: "Minimap" }),
      page.locator("[aria-current=step]"),
    ];
    await expect(async () => {
      expect(await page.evaluate(() => scrollY)).toBeGreaterThan(400);
      const [bar, minimap, step] = await Promise.all(parts.map((part) => part.boundingBox()));
      expect(minimap!.y).toBeGreaterThanOrEqual(bar!.y + bar!.height);
      expect(step!.y).toBeGreaterThanOrEqual(minimap!.y + minimap!.height);
    }).toPass({ timeout: 20_000 });
  });
}

test("f and n leave a picker alone, and n notes the run that did worse or the one pointed at", async ({
  page,
  experimentWith,
}) => {
  const name = await experimentWith([
    run("none", "t", 1, ["look", "take mug"]),
    run("hint", "t", 0, ["look", "take pen"]),
    run("full", "t", 1, ["look", "take cup"]),
  ]);
  await visit(page, `${name}/compare?left=none&right=full`);
  const picker = page.getByLabel("Left side");
  await picker.selectOption({ label: "hint" });
  const verdict = page.getByText("On this task hint failed and full passed.");
  await expect(verdict).toBeVisible();
  const noteOn = async (subject: string): Promise<void> => {
    await page.keyboard.press("n");
    await expect(page.getByRole("dialog", { name: `Note on ${subject}` })).toBeVisible();
    await page.keyboard.press("Escape");
  };
  await picker.focus();
  await page.keyboard.press("f");
  await noteOn("step 2 of hint");
  await page.getByRole("link", { name: "Link to step 1 of full" }).click();
  await noteOn("step 1 of full");

  await page.getByRole("link", { name: "Each interface" }).click();
  await expect(page.getByRole("columnheader", { name: "Diverges at" })).toBeVisible();
  await picker.focus();
  await noteOn("hint");
  await expect(verdict).toBeVisible();
  await expect(page).toHaveURL(/left=hint/);
});

test("quick presses of [ and ] all count", async ({ page, experimentWith }) => {
  const name = await experimentWith(
    [..."abcdef"].flatMap((task) => [run("none", task, 1, ["look"]), run("full", task, 0, ["wait"])]),
  );
  await visit(page, `${name}/compare?task=f`);
  // No page arrives until every key has been pressed.
  let release = (): void => {};
  const pressed = new Promise<void>((resolve) => (release = resolve));
  await page.route(/\/compare\?/, async (route) => {
    await pressed;
    await route.continue();
  });
  for (const key of "[[[[]") await page.keyboard.press(key);
  release();
  await expect(page.getByRole("heading", { name: "c", exact: true })).toBeVisible();
  await expect(page.getByRole("link", { name: "3 of 6 tasks" })).toBeVisible();
});

test("an address with a step and words opens on them, wherever they are hidden", async ({ page, experimentWith }) => {
  const filler = "the usual line\n".repeat(700);
  const trajectory = (hidden: string): object[] => [
    ...OPENING.map((action, at) => ({ action, observation: at === 1 ? `${filler}the amber key\n${filler}` : "Done." })),
    { action: hidden, thought: `${filler}a ${hidden} door\n${filler}` },
  ];
  const checks = (passed: boolean): object[] => [{ name: "Opens", passed }];
  const name = await experimentWith([
    run("none", "t", 1, [], { trajectory: trajectory("green"), checks: checks(true) }),
    run("full", "t", 0, [], { trajectory: trajectory("violet"), checks: checks(false) }),
  ]);
  const marked = (word: string) => page.locator("mark[data-look=found]", { hasText: word }).last();
  await visit(page, `${name}/compare?task=t&step=2&q=the+amber+key`);
  await expect(marked("amber")).toBeInViewport();
  await visit(page, `${name}/compare?task=t&step=6&q=green+door&actions_only=1`);
  await expect(page.locator("mark[data-look=found]", { hasText: "door" }).first()).toBeInViewport();

  const episode = await page.getByRole("link", { name: "Episode page of full" }).getAttribute("href");
  await page.goto(`${episode}?step=2&q=amber`);
  await expect(marked("amber")).toBeInViewport();
});
