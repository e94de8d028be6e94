// What a log's header and name say of all its samples.
import path from "node:path";
import { z } from "zod";
import { valueAt } from "@/lib/import/labels/field-names";
import { withoutExtension } from "@/lib/import/labels/pattern";
import { normaliseInterface, STANDARD_INTERFACES } from "@/lib/study/interfaces";
import { digest } from "@/lib/system/digest";
import { isObject } from "@/lib/trajectory/from-json";
import { detail, label, options } from "../harness-log";
import { settingsFrom, type Scalars } from "../harness-scalars";
import type { RawRecord } from "../importer";

export const inspectHeader = z.object({
  status: label,
  eval: z.looseObject({
    task: z.string(),
    model: z.string(),
    task_id: label,
    created: label,
    scorers: detail(z.array(z.object({ name: z.string(), metrics: z.unknown().optional() }))),
    model_generate_config: options,
    config: options,
  }),
  plan: z.unknown().optional(),
});
type InspectHeader = z.output<typeof inspectHeader>;

const plan = z.object({ steps: detail(z.array(z.object({ solver: z.string(), params: options }))), config: options });

export interface InspectLog extends Pick<RawRecord, "run" | "inferredInterface" | "settings"> {
  header: InspectHeader;
  /** `changed` is the time of the sample's last change. */
  attemptAt(sample: string | number, epoch: number | null | undefined, changed: string): RawRecord["attempt"];
}

const OWN_NAME = /^\d{4}-\d\d-\d\dT\d\d-\d\d-\d\d[^_]*_/;
const SKILLS_WORD = /(?<![a-z])(?:with|no|without)[\s_-]*skills?(?![a-z])/i;
/** Options of the connection and of the log, which do not change what the model does. */
const TRANSPORT = /timeout$|^(?:adaptive_connections|batch|cache|cache_prompt|.*logprobs)$/;

/** Empty when the value is no time. Inspect writes local times, whose text does not sort. */
export function sortableTime(value: unknown): string {
  return (typeof value === "string" && new Date(value).toJSON()) || "";
}

/** Inspect's own name for a log is a time and an id. Only its task or its folder may then name an interface. */
function interfaceOf(file: string, task: string): string | undefined {
  if (!OWN_NAME.test(path.basename(file))) return undefined;
  const folder = path.basename(path.dirname(file));
  const named = SKILLS_WORD.exec(task) ?? SKILLS_WORD.exec(folder);
  return normaliseInterface(
    named?.[0] ?? STANDARD_INTERFACES.find((name) => name === folder.toLowerCase()) ?? "default",
  );
}

function settingsOf(header: InspectHeader): Scalars {
  const spec = header.eval;
  const { steps, config } = plan.safeParse(header.plan).data ?? {};
  const chosen = (given: object | null | undefined, keep: (name: string) => boolean): object =>
    Object.fromEntries(Object.entries(given ?? {}).filter(([name]) => keep(name)));
  const roles = Object.entries(isObject(spec.model_roles) ? spec.model_roles : {});
  const solvers = steps?.map(({ solver }) => solver.split("/").at(-1)!);
  return settingsFrom({
    inspect: {
      solver: solvers?.length ? solvers : spec.solver,
      task_version: spec.task_version || null,
      ...chosen(spec.config, (name) => name.endsWith("_limit")),
      ...Object.fromEntries(roles.map(([role, used]) => [`${role}_model`, valueAt(used, "model")])),
    },
    task_args: spec.task_args,
    generate: chosen({ ...spec.model_generate_config, ...config }, (name) => !TRANSPORT.test(name)),
    solver_args: spec.solver_args,
    plan: Object.fromEntries(
      steps?.map(({ params }, index) => {
        const name = solvers![index]!;
        return [solvers!.indexOf(name) === index ? name : `${name}_${index + 1}`, params];
      }) ?? [],
    ),
    // Lists here are scripted outputs, which carry ids of their own.
    model_args: chosen(isObject(spec.model_args) ? spec.model_args : {}, (name) => name !== "custom_outputs"),
    metadata: spec.metadata,
  });
}

export function logOf(file: string, header: InspectHeader): InspectLog {
  const { task, model, task_id: taskId, created } = header.eval;
  const name = withoutExtension(path.basename(file));
  // `inspect score` writes NAME-scored, and then NAME-scored-1, beside the original.
  const [, rewritten, count = "0"] = /-(recovered|scored)(?:-(\d+))?$/.exec(name) ?? [];
  const version = `${rewritten ?? "original"} ${count.padStart(6, "0")}`;
  // A retry, a rescoring and a recovery are each a new log with the task id of the first.
  const lineage =
    taskId && `inspect:${taskId} ${digest(JSON.stringify([task, model, header.eval.task_args])).slice(0, 8)}`;
  const started = sortableTime(created);
  return {
    header,
    run: { path: file, name },
    inferredInterface: interfaceOf(file, task),
    settings: settingsOf(header),
    attemptAt: (sample, epoch, changed) =>
      lineage
        ? { group: `${lineage} ${JSON.stringify([sample, epoch])}`, order: `${started} ${changed} ${version}` }
        : undefined,
  };
}
