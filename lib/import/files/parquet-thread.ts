// What the thread of a `ParquetDecoder` runs. It is text, because a thread needs a file or a script, and this module is
// bundled in several ways.
//
// The library's own readers decode a whole row group at once, and pandas saves up to a million rows as one. This holds
// one page of each column instead. It calls the library's inner modules, which is why package.json pins its version.
export const SCRIPT = `
const { parentPort, workerData: { base, limit } } = require("node:worker_threads");
const fs = require("node:fs");
const load = (name) => import(require("node:url").pathToFileURL(require("node:module").createRequire(base).resolve(name)));
const inner = ["assemble", "column", "convert", "metadata", "schema"].map((name) => "hyparquet/src/" + name + ".js");
const loaded = Promise.all([...inner, "hyparquet-compressors"].map(load)).then((all) => Object.assign({}, ...all));
const GZIP = (input, length) => require("node:zlib").gunzipSync(input, { maxOutputLength: length || 1 });
let library, file, metadata, fields, columns;

const readerAt = (start, end) => ({ view: new DataView(file.slice(start, end)), offset: 0 });

// A header does not say how long it is, and may hold a column's largest value.
function headerAt(start, end) {
  for (let size = 1024; ; size *= 16) {
    const isRest = start + size >= end;
    const reader = readerAt(start, isRest ? end : start + size);
    try {
      const header = library.parquetHeader(reader);
      if (isRest || reader.offset < size) return [header, start + reader.offset];
    } catch (error) {
      if (isRest) throw error;
    }
  }
}

function* pagesOf(decoder) {
  let at = Number(decoder.dictionary_page_offset || decoder.data_page_offset);
  const end = at + Number(decoder.total_compressed_size);
  let dictionary;
  while (at < end - 1) {
    const [header, start] = headerAt(at, end);
    at = start + header.compressed_page_size;
    if (!(at <= end)) throw new Error("a page is larger than its column");
    const page = library.readPage(readerAt(start, at), header, decoder, dictionary, 0);
    if (header.type === "DICTIONARY_PAGE") dictionary = library.convert(page.data, decoder);
    else yield page;
  }
}

// Gives a column's next rows. A row begins at repetition level 0, and may go on in the next page.
function cursorOf(decoder) {
  const [pages, present] = [pagesOf(decoder), library.getMaxDefinitionLevel(decoder.schemaPath)];
  let [page, size, at, valueAt] = [undefined, 0, 0, 0];
  function hasMore() {
    while (at === size) {
      page = pages.next().value;
      if (!page) return false;
      [size, at, valueAt] = [page.definitionLevels?.length || page.data.length, 0, 0];
    }
    return true;
  }
  return (count) => {
    const [values, definitionLevels, repetitionLevels] = [[], [], []];
    let rows = 0;
    for (; hasMore(); at++) {
      const [repetition, definition] = [page.repetitionLevels?.[at] ?? 0, page.definitionLevels?.[at] ?? present];
      if (repetition === 0 && rows++ === count) break;
      repetitionLevels.push(repetition);
      definitionLevels.push(definition);
      if (definition === present) values.push(page.data[valueAt++]);
    }
    if (rows < count) throw new Error("a column has too few rows");
    return { skipped: 0, data: [values], definitionLevels, repetitionLevels };
  };
}

const requests = {
  async open(path) {
    const byteLength = fs.statSync(path).size;
    function slice(start, end = byteLength) {
      if (!(start >= 0 && start <= end && end <= byteLength && end - start <= 2 * limit)) {
        throw new Error("it points past its own end");
      }
      const [bytes, handle] = [new Uint8Array(end - start), fs.openSync(path, "r")];
      try {
        fs.readSync(handle, bytes, 0, bytes.length, start);
      } finally {
        fs.closeSync(handle);
      }
      return bytes.buffer;
    }
    file = { byteLength, slice };
    return (metadata = await library.parquetMetadataAsync(file));
  },
  start(group) {
    let room = limit;
    const compressors = {};
    for (const [codec, unpack] of Object.entries({ ...library.compressors, GZIP })) {
      compressors[codec] = (input, length) => {
        if (length < 0 || (room -= length) < 0) throw new Error("a page is larger than its row group");
        return unpack(input, length);
      };
    }
    const tree = library.parquetSchema(metadata);
    fields = tree.children;
    columns = metadata.row_groups[group].columns.map(({ file_path, meta_data }) => {
      if (file_path || !meta_data) throw new Error("a column is not in this file");
      const pathInSchema = meta_data.path_in_schema;
      const schemaPath = library.getTreePath(tree, pathInSchema);
      const [element, parsers] = [schemaPath.at(-1).element, library.DEFAULT_PARSERS];
      const next = cursorOf({ ...meta_data, pathInSchema, schemaPath, element, compressors, parsers });
      return { field: schemaPath[1], name: pathInSchema.join("."), next };
    });
  },
  take(count) {
    const parts = new Map(fields.map((field) => [field, new Map()]));
    for (const { field, name, next } of columns) parts.get(field).set(name, next(count));
    const cells = fields.map((field) => library.assembleColumn(field, parts.get(field), library.DEFAULT_PARSERS, 0, count));
    return Array.from({ length: count }, (_, row) =>
      Object.fromEntries(fields.map(({ element }, at) => [element.name, cells[at][row]])),
    );
  },
};

parentPort.on("message", async ([name, argument]) => {
  try {
    library = await loaded;
    parentPort.postMessage({ value: await requests[name](argument) });
  } catch ({ message, code, syscall }) {
    parentPort.postMessage({ failure: { message, code, syscall } });
  }
});`;
