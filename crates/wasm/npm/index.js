// The darts commands as functions. The rules, the checks and the messages are all in the WebAssembly.

import init, { progress, run, step } from "./commands.js";

/** @import * as Api from "./api.js" */

/** How long other work may wait behind a two-player solve. */
const SLICE_MS = 20;

export class ChalkerError extends Error {
  name = "ChalkerError";

  /**
   * @param {string} message
   * @param {1 | 2} exitCode
   */
  constructor(message, exitCode) {
    super(message);
    this.exitCode = exitCode;
  }
}

/** @type {Promise<unknown> | undefined} */
let loading;
/** @type {Promise<unknown>} Two-player tables are solved one at a time. */
let solving = Promise.resolve();

async function load() {
  const address = new URL("commands_bg.wasm", import.meta.url);
  // Node cannot fetch a file.
  const files = address.protocol === "file:" ? globalThis.process?.getBuiltinModule?.("node:fs/promises") : undefined;
  try {
    await init({ module_or_path: files?.readFile(address) ?? address });
  } catch (error) {
    loading = undefined;
    throw error;
  }
}

/**
 * @param {Api.Contents | undefined} file
 * @returns {Promise<Uint8Array | undefined>}
 */
async function bytesOf(file) {
  if (file === undefined || file === null) return undefined;
  if (typeof file === "string" && /^[^\n]*\.(csv|json|ods|toml|tsv|txt|xlsx?)$/i.test(file)) {
    throw new ChalkerError(`file takes a file's contents, and ${JSON.stringify(file)} looks like its name`, 2);
  }
  const isRaw = typeof file === "string" || file instanceof Blob || file instanceof ArrayBuffer || ArrayBuffer.isView(file);
  return new Uint8Array(await new Blob([isRaw ? /** @type {BlobPart} */ (file) : JSON.stringify(file)]).arrayBuffer());
}

/** @param {Api.Listeners["onProgress"]} onProgress */
async function solveTable(onProgress) {
  for (let done; (done = progress()) !== undefined; ) {
    onProgress?.(done);
    for (const until = performance.now() + SLICE_MS; !step() && performance.now() < until; );
    await new Promise((wake) => setTimeout(wake));
  }
}

/**
 * JSON would write NaN as null, which means a flag that is not given.
 * @param {string} _
 * @param {unknown} value
 */
const keepingNaN = (_, value) => (typeof value === "number" && !Number.isFinite(value) ? String(value) : value);

/**
 * @param {string} name
 * @returns {(flags?: object, listeners?: Api.Listeners) => Promise<any>}
 */
function command(name) {
  return async (given = {}, { onNote, onProgress } = {}) => {
    if (typeof given !== "object" || given === null || Array.isArray(given)) {
      throw new ChalkerError(`${name} takes its flags as one object, as in aim({ score: 121 })`, 2);
    }
    const { file, ...flags } = /** @type {{file?: Api.Contents}} */ (given);
    const json = JSON.stringify(flags, keepingNaN);
    const [bytes] = await Promise.all([bytesOf(file), (loading ??= load())]);
    let outcome = run(name, json, bytes);
    while (!outcome) {
      const turn = solving.then(() => solveTable(onProgress));
      solving = turn.catch(() => {});
      await turn;
      outcome = run(name, json, bytes);
    }
    const { exit_code: exitCode, text, notes } = outcome;
    outcome.free();
    for (const note of JSON.parse(notes)) onNote?.(note);
    if (exitCode === 0) return JSON.parse(text);
    throw new ChalkerError(exitCode === 1 ? JSON.parse(text).reason : text, exitCode);
  };
}

export const aim = command("aim");
export const boards = command("boards");
export const chart = command("chart");
export const checkout = command("checkout");
export const count = command("count");
export const fit = command("fit");
export const list = command("list");
export const match = command("match");
export const review = command("review");
export const score = command("score");
