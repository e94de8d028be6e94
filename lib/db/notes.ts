import type { Codebook } from "@/lib/study/codebook";
import { earlierKey, newKey } from "@/lib/study/note-keys";
import {
  isModelLabel,
  UNSIGNED,
  type Anchor,
  type Note,
  type NoteContent,
  type NoteKind,
  type StoredNote,
  type WrittenNote,
} from "@/lib/study/note";
import { UserError } from "@/lib/system/errors";
import type { Transaction } from "./database";
import { writeExperiment, type Experiment } from "./experiments";

const KEYS_AT_ONCE = 500;

async function findNotes(
  transaction: Transaction,
  where: { experimentId: number; id?: number; episodeKey?: { in: string[] } },
): Promise<StoredNote[]> {
  const rows = await transaction.note.findMany({
    where,
    omit: { experimentId: true, anchor: true },
    orderBy: [{ createdAt: "asc" }, { id: "asc" }],
  });
  return rows.map(({ key, kind, tags, createdAt: time, ...row }) => {
    const createdAt = time.toISOString();
    return {
      ...row,
      createdAt,
      key: key ?? earlierKey(createdAt, row.step),
      kind: (kind ?? "note") as NoteKind,
      tags: JSON.parse(tags) as string[],
    };
  });
}

/** An experiment's notes, oldest first; with `keys`, only those on these episodes. */
export function readNotes(experiment: Experiment, keys?: string[]): Promise<StoredNote[]> {
  return experiment.db.read((transaction) =>
    findNotes(transaction, { experimentId: experiment.id, episodeKey: keys && { in: keys } }),
  );
}

/** A model has one label for an episode in one comparison, whatever that label says. */
function identity({ episodeKey, author, kind, comparison, step, tags, text }: Omit<Note, "key">): string {
  return JSON.stringify([episodeKey, author, kind, isModelLabel({ kind }) ? comparison : [step, tags, text]]);
}

async function insertNotes(
  transaction: Transaction,
  experimentId: number,
  notes: readonly WrittenNote[],
): Promise<number> {
  const keys = [...new Set(notes.map((note) => note.episodeKey))];
  const episodeKey = keys.length <= KEYS_AT_ONCE ? { in: keys } : undefined;
  const known = new Set((await findNotes(transaction, { experimentId, episodeKey })).map(identity));
  const fresh = notes
    .map((note) => ({ ...UNSIGNED, ...note }))
    .filter((note) => !known.has(identity(note)) && known.add(identity(note)));
  const { count } = await transaction.note.createMany({
    data: fresh.map((note) => ({
      experimentId,
      key: note.key ?? newKey(note),
      episodeKey: note.episodeKey,
      step: note.step,
      tags: JSON.stringify(note.tags),
      text: note.text,
      author: note.author,
      kind: note.kind,
      quote: note.quote,
      comparison: note.comparison,
      createdAt: new Date(note.createdAt),
    })),
  });
  return count;
}

/** Returns how many were new. A note that the episode already has is skipped, so importing again adds nothing. */
export function addNotes(experiment: Experiment, notes: readonly WrittenNote[]): Promise<number> {
  return writeExperiment(experiment, "annotations", (transaction) => insertNotes(transaction, experiment.id, notes));
}

export interface NoteChanges {
  added: WrittenNote[];
  edited: Pick<StoredNote, "id" | "step" | "tags" | "text">[];
}

/** `plan` sees every note as it stands, with other writers kept waiting. Returns how many were new. */
export function mergeNotes(
  experiment: Experiment,
  plan: (notes: StoredNote[]) => Promise<NoteChanges>,
): Promise<number> {
  return writeExperiment(experiment, "annotations", async (transaction) => {
    const { added, edited } = await plan(await findNotes(transaction, { experimentId: experiment.id }));
    for (const { id, step, tags, text } of edited) {
      await transaction.note.update({ where: { id }, data: { step, text, tags: JSON.stringify(tags) } });
    }
    return insertNotes(transaction, experiment.id, added);
  });
}

/** Deletes the notes that were written together, apart from any that has been edited since. Returns how many. */
export function deleteBatch(
  experiment: Experiment,
  { createdAt, author, tags, text }: Pick<Note, "createdAt" | "author" | "tags" | "text">,
): Promise<number> {
  const written = { createdAt: new Date(createdAt), author, text, tags: JSON.stringify(tags) };
  const where = { experimentId: experiment.id, kind: "note", ...written };
  return writeExperiment(
    experiment,
    "annotations",
    async (transaction) => (await transaction.note.deleteMany({ where })).count,
  );
}

/** By the model's name, in the order of those. */
export async function readCodebooks({ db, id: experimentId }: Experiment): Promise<Map<string, Codebook>> {
  const rows = await db.read((transaction) => transaction.codebook.findMany({ where: { experimentId } }));
  rows.sort((left, right) => (left.model < right.model ? -1 : 1));
  return new Map(rows.map(({ model, causes }) => [model, JSON.parse(causes) as Codebook]));
}

/** With `forget`, the model's labels go with its earlier codebook. */
export function writeCodebook(
  experiment: Experiment,
  model: string,
  codebook: Codebook,
  forget = false,
): Promise<void> {
  const [experimentId, causes] = [experiment.id, JSON.stringify(codebook)];
  return writeExperiment(experiment, "annotations", async (transaction) => {
    if (forget) await transaction.note.deleteMany({ where: { experimentId, author: model, kind: "model-labelled" } });
    await transaction.codebook.deleteMany({ where: { experimentId, model } });
    await transaction.codebook.create({ data: { experimentId, model, causes } });
  });
}

/** Stores a model's label, in place of an earlier record that it gave the episode none. */
export function writeLabel(experiment: Experiment, label: Omit<Note, "key">): Promise<void> {
  const { episodeKey, author, kind, comparison } = label;
  const where = { experimentId: experiment.id, episodeKey, author, kind, comparison, tags: "[]" };
  return writeExperiment(experiment, "annotations", async (transaction) => {
    await transaction.note.deleteMany({ where });
    await insertNotes(transaction, experiment.id, [label]);
  });
}

async function requireNote(transaction: Transaction, experimentId: number, id: number): Promise<StoredNote> {
  const [note] = await findNotes(transaction, { experimentId, id });
  if (note) return note;
  throw new UserError("That note has been deleted.", 404);
}

/** `revise` sees the note as it stands, with other writers kept waiting, and gives null to leave it. */
export function updateNote(
  experiment: Experiment,
  id: number,
  revise: (note: StoredNote) => Promise<NoteContent | null>,
): Promise<{ saved: boolean; note: StoredNote }> {
  return writeExperiment(experiment, "annotations", async (transaction) => {
    const note = await requireNote(transaction, experiment.id, id);
    const content = await revise(note);
    if (!content) return { saved: false, note };
    await transaction.note.update({ where: { id }, data: { tags: JSON.stringify(content.tags), text: content.text } });
    return { saved: true, note: { ...note, ...content } };
  });
}

/** Returns the note as it stood. */
export function deleteNote(experiment: Experiment, id: number): Promise<StoredNote> {
  return writeExperiment(experiment, "annotations", async (transaction) => {
    const note = await requireNote(transaction, experiment.id, id);
    await transaction.note.delete({ where: { id } });
    return note;
  });
}

export interface AnchoredNote extends Pick<StoredNote, "id" | "episodeKey"> {
  /** Null until the first import after the note was written. */
  anchor: Anchor | null;
}

export async function readAnchors({ db, id: experimentId }: Experiment): Promise<AnchoredNote[]> {
  const select = { id: true, episodeKey: true, anchor: true };
  const rows = await db.read((transaction) => transaction.note.findMany({ where: { experimentId }, select }));
  return rows.map((row) => ({ ...row, anchor: JSON.parse(row.anchor ?? "null") as Anchor | null }));
}

export async function moveNotes(experiment: Experiment, notes: readonly AnchoredNote[]): Promise<void> {
  if (notes.length === 0) return;
  await writeExperiment(experiment, "annotations", async (transaction) => {
    for (const { id, episodeKey, anchor } of notes) {
      await transaction.note.updateMany({ where: { id }, data: { episodeKey, anchor: JSON.stringify(anchor) } });
    }
  });
}
