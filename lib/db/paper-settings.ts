import { compareNames } from "@/lib/study/interfaces";
import { MAX_SAVED_OUTPUTS, type DisplayName, type PaperSettings, type SavedOutput } from "@/lib/study/saved-output";
import { UserError } from "@/lib/system/errors";
import type { Transaction } from "./database";
import { writeExperiment, type Experiment } from "./experiments";

type Kind = "output" | "name";

interface Key {
  experimentId: number;
  kind: Kind;
  key: string;
}

/** Some file systems do not tell case apart, and nor do display names. */
const keyOf = ({ id }: Experiment, kind: Kind, name: string): Key => ({
  experimentId: id,
  kind,
  key: name.toLowerCase(),
});

async function findAll<Value>(transaction: Transaction, experimentId: number, kind: Kind): Promise<Value[]> {
  const where = { experimentId, kind, value: { not: null } };
  const rows = await transaction.paperSetting.findMany({ where, orderBy: { id: "asc" } });
  return rows.map(({ value }) => JSON.parse(value!) as Value);
}

async function put(transaction: Transaction, key: Key, value: object | null, fromFile?: string): Promise<void> {
  const data = { value: value && JSON.stringify(value), fromFile };
  await transaction.paperSetting.upsert({
    where: { experimentId_kind_key: key },
    create: { ...key, ...data },
    update: data,
  });
}

/** In order of name. */
export async function readSavedOutputs({ db, id }: Experiment): Promise<SavedOutput[]> {
  const saved = await db.read((transaction) => findAll<SavedOutput>(transaction, id, "output"));
  return saved.sort((left, right) => compareNames(left.name, right.name));
}

export function readDisplayNames({ db, id }: Experiment): Promise<DisplayName[]> {
  return db.read((transaction) => findAll(transaction, id, "name"));
}

export function writeDisplayName(experiment: Experiment, name: string, shown: string | null): Promise<void> {
  return writeExperiment(experiment, "annotations", (transaction) =>
    put(transaction, keyOf(experiment, "name", name), shown === null ? null : { name, shown }),
  );
}

/** Adds an output, or changes the one named `former`. Null removes that one. */
export function writeSavedOutput(
  experiment: Experiment,
  former: string | null,
  change: Partial<SavedOutput> | null,
): Promise<SavedOutput | null> {
  return writeExperiment(experiment, "annotations", async (transaction) => {
    const all = await findAll<SavedOutput>(transaction, experiment.id, "output");
    const named = (name: string): SavedOutput | undefined =>
      all.find((each) => each.name.toLowerCase() === name.toLowerCase());
    const before = former === null ? null : named(former);
    if (before === undefined) throw new UserError(`No figure or table is saved as "${former}".`, 404);
    if (before === null && all.length >= MAX_SAVED_OUTPUTS) {
      throw new UserError(`An experiment can have at most ${MAX_SAVED_OUTPUTS} saved figures and tables.`);
    }
    const after = change && { name: change.name ?? before!.name, settings: change.settings ?? before!.settings };
    if (after && (named(after.name) ?? before) !== before) {
      throw new UserError(`Another figure or table is saved as "${after.name}". Choose another name.`, 409);
    }
    if (before) await put(transaction, keyOf(experiment, "output", before.name), null);
    if (after) await put(transaction, keyOf(experiment, "output", after.name), after);
    return after;
  });
}

/** Never undoes what the user did here. Returns the names of those that were therefore passed over for the first time. */
export async function importPaperSettings(
  experiment: Experiment,
  { outputs, names }: PaperSettings,
): Promise<string[]> {
  if (outputs.length + names.length === 0) return [];
  const where = { experimentId: experiment.id };
  const slot = ({ kind, key }: { kind: string; key: string }): string => `${kind} ${key}`;
  const given = [
    ...outputs.map((value) => ({ key: keyOf(experiment, "output", value.name), value })),
    ...names.map((value) => ({ key: keyOf(experiment, "name", value.name), value })),
  ];
  return writeExperiment(experiment, "annotations", async (transaction) => {
    const rows = new Map((await transaction.paperSetting.findMany({ where })).map((row) => [slot(row), row]));
    const passedOver: string[] = [];
    for (const { key, value } of given) {
      const [row, fromFile] = [rows.get(slot(key)), JSON.stringify(value)];
      if (row?.fromFile === fromFile) continue;
      if (!row || (row.value === row.fromFile && row.value !== null) || row.value === fromFile) {
        await put(transaction, key, value, fromFile);
      } else {
        await transaction.paperSetting.update({ where: { id: row.id }, data: { fromFile } });
        passedOver.push(value.name);
      }
    }
    return passedOver;
  });
}
