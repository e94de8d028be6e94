// Each feature at a usual size, and at ten times that along one axis at a time.
import path from "node:path";
import { setTimeout } from "node:timers/promises";
import { pick, seededRandom } from "@/lib/stats/random";
import { STANDARD_INTERFACES } from "@/lib/study/interfaces";
import { startServer } from "@/lib/testing/server";
import { formatNumber } from "@/lib/text/format";
import { longRuns, writeLines, type BenchEpisode } from "./corpus";
import { fetchText, showMs, timeCli, timed } from "./measure";

const USUAL = { factors: 2, metrics: 5, checks: 5, backends: 3, interfaces: 5, steps: 10 };
type Size = typeof USUAL;

const TASKS = 40;
const LIBRARY_SIZES = [200, 1000];
const SLOWEST_SHOWN = 3;
const POLL_MS = 20;
const WORDS = "kettle ladle sponge candle remote pillow towel bowl lettuce spatula watch statue".split(" ");

const named = <Value>(stem: string, count: number, valueOf: (at: number) => Value): [string, Value][] =>
  Array.from({ length: count }, (_, at) => [`${stem}_${at}`, valueOf(at)]);

/** Skills help everywhere, so that `gate` passes. The user's factors follow the backend, and so add no condition. */
function* episodesOf(size: Size): Generator<BenchEpisode> {
  const random = seededRandom("growth");
  const shown = Array.from({ length: size.interfaces - 1 }, (_, at) =>
    LIBRARY_SIZES.map((library_size) => ({
      interface: STANDARD_INTERFACES[at + 1] ?? `view-${at}`,
      library_size,
      context_tokens: 100 * (at + 1) + library_size,
    })),
  ).flat();
  for (let backend = 0; backend < size.backends; backend++) {
    for (const condition of [{ interface: "none" }, ...shown]) {
      for (let task = 0; task < TASKS; task++) {
        const chance = 0.2 + (task % 5) / 10 + (condition.interface === "none" ? 0 : 0.2);
        const action = (): string => `${pick(random, ["take", "open", "clean"])} ${pick(random, WORDS)}`;
        yield {
          benchmark: "bench",
          backend: `model-${backend}`,
          ...condition,
          task_id: `task-${task}`,
          task: `put the ${WORDS[task % WORDS.length]} in place ${task}`,
          category: `kind-${task % 4}`,
          simulated: true,
          skills: condition.interface === "none" ? [] : [`skill-${task % 7}`],
          reward: Number(random() < chance),
          factors: Object.fromEntries(named("factor", size.factors, (at) => `value-${(backend + at) % 3}`)),
          metrics: Object.fromEntries(named("metric", size.metrics, random)),
          checks: named("check", size.checks, () => random() < chance).map(([name, passed]) => ({ name, passed })),
          trajectory: Array.from({ length: size.steps }, () => ({
            action: action(),
            observation: `You can see a ${pick(random, WORDS)} here.`,
          })),
        };
      }
    }
  }
}

const PAGES = "transfer tasks checks behaviours causes cost scaling policy skills figures data compare".split(" ");
const ROUTES = [
  "overview?scope=all",
  "transfer?scope=all",
  "search?q=%22can+see+a%22",
  "notes",
  "tables/checks?format=csv",
  "tables/behaviours",
  "tables/policy",
  "figures/file?figure=cost&library_size=1000",
  "export/dpo",
  "report",
];

const commandsInto = (out: string): string[][] => [
  ...["results", "checks", "causes"].map((table) => ["table", table]),
  ["gate"],
  ["figure", "cost", "--library-size", "1000", "-o", `${out}/cost.pdf`],
  ["report", "-o", `${out}/report.html`],
  ["policy", "train", "--name", "bench"],
];

interface Timing {
  feature: string;
  ms: number;
  /** The longest that a cheap request took meanwhile. */
  wait: number;
}

async function timeRequest(origin: string, name: string, address: string): Promise<Timing> {
  let [wait, done] = [0, false];
  const poll = async (): Promise<void> => {
    for (; !done; await setTimeout(POLL_MS)) {
      wait = Math.max(wait, await timed(() => fetchText(`${origin}/api/experiments/${name}/version`)));
    }
  };
  const url = origin + address.replace("…", `experiments/${name}`);
  const [ms] = await Promise.all([timed(() => fetchText(url)).finally(() => (done = true)), poll()]);
  return { feature: `\`${address}\``, ms, wait };
}

/** Each is the first request for its feature, so nothing of its own is cached. */
async function timeRequests(origin: string, name: string): Promise<Timing[]> {
  const post = (route: string, body: unknown): Promise<string> =>
    fetchText(`${origin}/api/experiments/${name}/${route}`, "", { method: "POST", body: JSON.stringify(body) });
  await post("search/build", {});
  await post("notes/bulk?pattern=hurt&backend=model-0&library_size=1000", { tags: ["misled"] });
  const timings: Timing[] = [];
  for (const address of ["/…", ...PAGES.map((page) => `/…/${page}`), ...ROUTES.map((route) => `/api/…/${route}`)]) {
    timings.push(await timeRequest(origin, name, address));
  }
  return timings;
}

const describeWait = (timings: readonly Timing[]): string => {
  const { feature, wait } = timings.reduce((worst, each) => (each.wait > worst.wait ? each : worst));
  return `${showMs(wait)}, during ${feature}`;
};

export async function* growthRows(scratch: string): AsyncGenerator<string[]> {
  const db = path.join(scratch, "growth.db");
  const axes = Object.keys(USUAL) as (keyof Size)[];
  const logs: [string, Iterable<BenchEpisode>][] = [
    ["warm-up", episodesOf(USUAL)],
    ["usual", episodesOf(USUAL)],
    ...axes.map((axis): (typeof logs)[number] => [axis, episodesOf({ ...USUAL, [axis]: 10 * USUAL[axis] })]),
    ["long", longRuns()],
  ];
  for (const [name, episodes] of logs) {
    const file = writeLines(path.join(scratch, "growth", `${name}.jsonl`), episodes);
    await timeCli("import", file, "--experiment", name, "--db", db);
  }
  const server = await startServer(["view", "--db", db]);
  const { origin } = server.url;
  const timeAll = async (name: string): Promise<Timing[]> => {
    const timings = await timeRequests(origin, name);
    for (const command of commandsInto(path.join(scratch, "growth"))) {
      const { ms } = await timeCli(...command, "--experiment", name, "--db", db);
      timings.push({ feature: `\`${command.join(" ").split(" -")[0]}\``, ms, wait: 0 });
    }
    return timings;
  };
  try {
    // The first request for a page or a route loads its code.
    await timeRequests(origin, "warm-up");
    const usual = await timeAll("usual");
    yield ["Axis", "Feature", "Usual", "Ten times", "Ratio", "Longest wait of another request"];
    for (const axis of axes) {
      const timings = await timeAll(axis);
      const pairs = timings.map((timing, at) => ({ ...timing, before: usual[at]!.ms }));
      const slowest = pairs.toSorted((left, right) => right.ms - left.ms).slice(0, SLOWEST_SHOWN);
      const steepest = pairs.reduce((most, each) => (each.ms / each.before > most.ms / most.before ? each : most));
      for (const [at, { feature, before, ms }] of [...new Set([...slowest, steepest])].entries()) {
        const [title, wait] = at === 0 ? [`${USUAL[axis]} → ${10 * USUAL[axis]} ${axis}`, describeWait(timings)] : [];
        yield [title ?? "", feature, showMs(before), showMs(ms), `${formatNumber(ms / before, 1)}×`, wait ?? ""];
      }
    }
    const long = await timeRequest(origin, "long", "/…/compare");
    yield ["Two runs of 2,000 steps", long.feature, "", showMs(long.ms), "", describeWait([long])];
  } finally {
    await server.stop();
  }
}
