import type { FieldKind, KeptField } from "@/lib/study/field";
import { foldName } from "@/lib/study/names";
import type { FieldBlock, FieldColumn } from "@/lib/study/stored-study";
import { getOrSet } from "@/lib/system/collections";
import { packText, unpackText } from "./blobs";

/** A `FieldBlock` as the columns `fieldLayout`, `fieldCells` and `fieldTexts`. */
export type PackedFields = [layout: string, cells: Uint8Array, texts: Uint8Array] | [null, null, null];

export const bytesOf = (doubles: Float64Array): Buffer<ArrayBuffer> =>
  Buffer.from(doubles.buffer as ArrayBuffer, doubles.byteOffset, doubles.byteLength);

/** Doubles must start at a multiple of eight bytes, and a driver's bytes may sit anywhere in a shared buffer. */
export function doublesOf(body: Uint8Array): Float64Array {
  const aligned = body.byteOffset % 8 === 0 ? body : new Uint8Array(body);
  return new Float64Array(aligned.buffer, aligned.byteOffset, aligned.byteLength / 8);
}

/** What is left of a kept field once its value is packed with its episode. */
export type FieldCell = Omit<KeptField, "value">;

/** From the fields of each episode of a batch. */
export function packFields(episodes: readonly (readonly FieldCell[])[]): PackedFields {
  const columns = new Map<string, FieldColumn>();
  const texts = new Map<FieldColumn, Map<string, number>>();
  let width = 0;
  for (const fields of episodes) {
    for (const { name, kind, number, text } of fields) {
      const key = foldName(name);
      if (!columns.has(key)) {
        columns.set(key, { name, kind, numberSlot: -1, textSlot: -1, episodes: 0, numbers: 0, words: 0 });
      }
      const column = columns.get(key)!;
      if (kind === "factor") column.kind = kind;
      column.episodes++;
      if (Number.isNaN(number)) column.words += Number(text !== "None" && text !== "none");
      else if (column.numbers++ === 0) column.numberSlot = width++;
      if (text !== null && column.textSlot < 0) {
        column.textSlot = width++;
        texts.set(column, new Map());
      }
    }
  }
  if (width === 0) return [null, null, null];
  const cells = new Float64Array(episodes.length * width).fill(NaN);
  episodes.forEach((fields, row) => {
    for (const { name, number, text } of fields) {
      const column = columns.get(foldName(name))!;
      if (!Number.isNaN(number)) cells[row * width + column.numberSlot] = number;
      if (text === null) continue;
      const known = texts.get(column)!;
      cells[row * width + column.textSlot] = known.get(text) ?? known.set(text, known.size).size - 1;
    }
  });
  // One line for each slot, so that a column's texts are parsed without the others'.
  const lines = new Array<string>(width).fill("");
  for (const [{ textSlot }, known] of texts) lines[textSlot] = JSON.stringify([...known.keys()]);
  const layout = Array.from(columns.values(), (column) => Object.values(column));
  return [JSON.stringify(layout), bytesOf(cells), packText(lines.join("\n"))];
}

type Layout = Pick<FieldBlock, "columns" | "width">;

function parseLayout(text: string): Layout {
  const columns = (JSON.parse(text) as [string, FieldKind, number, number, number, number, number][]).map(
    ([name, kind, numberSlot, textSlot, episodes, numbers, words]) => ({
      name,
      kind,
      numberSlot,
      textSlot,
      episodes,
      numbers,
      words,
    }),
  );
  return {
    columns: new Map(columns.map((column) => [foldName(column.name), column])),
    width: 1 + Math.max(...columns.flatMap((column) => [column.numberSlot, column.textSlot])),
  };
}

/** A harness gives a batch for each trial, all with one layout, which the returned function parses once. */
export function fieldUnpacker(): (...packed: PackedFields) => FieldBlock | null {
  const layouts = new Map<string, Layout>();
  return (layout, cells, packed) => {
    if (layout === null) return null;
    let lines: string[] | undefined;
    const { columns, width } = getOrSet(layouts, layout, () => parseLayout(layout));
    return {
      columns,
      width,
      cells: doublesOf(cells),
      texts: ({ textSlot }) =>
        textSlot < 0 ? [] : (JSON.parse((lines ??= unpackText(packed).split("\n"))[textSlot]!) as string[]),
    };
  };
}
