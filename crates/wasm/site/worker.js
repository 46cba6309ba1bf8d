// Answers the page's requests, and between them solves the two-player table that was asked for.

import { keepTable, keptTable } from "./tables.js";

/** @typedef {{path: string, query: string, file: Uint8Array | undefined, maySolve: boolean}} Question */
/** @typedef {{status: number, kind: string, text: string}} Answer */
/**
 * What `crates/wasm` exports. The half that reads files has only `respond`.
 * @typedef {object} Engine
 * @property {() => Promise<unknown>} default
 * @property {(path: string, query: string, file: Uint8Array | undefined, milliseconds: number,
 *   secondsEast: number, maySolve: boolean) => (Answer & {free(): void}) | undefined} respond
 * @property {() => string | undefined} wanted_table
 * @property {(bytes: Uint8Array) => void} restore_table
 * @property {() => Uint8Array | undefined} step
 */

/** How long a request may wait behind the solve. */
const SLICE_MS = 20;

/** @type {Promise<Engine>} */
const loading = import(`./${self.name}.js`).then((engine) => engine.default().then(() => engine));
let isSolving = false;

/**
 * @param {Engine} engine
 * @param {Question} question
 * @returns {Answer | null}
 */
function answer(engine, { path, query, file, maySolve }) {
  const answered = engine.respond(path, query, file, Date.now(), -60 * new Date().getTimezoneOffset(), maySolve);
  if (!answered) return null;
  const { status, kind, text } = answered;
  answered.free();
  return { status, kind, text };
}

/** Lets waiting requests in. A timer would be held back by the browser. */
function breathe() {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((wake) => (port1.onmessage = wake)).then(() => port1.close());
}

/** @param {Engine} engine */
async function solveTables(engine) {
  isSolving = true;
  for (let name, lookedFor; (name = engine.wanted_table()); await breathe()) {
    if (name !== lookedFor) {
      const kept = await keptTable((lookedFor = name));
      if (kept) engine.restore_table(kept);
      continue;
    }
    let table;
    for (const until = performance.now() + SLICE_MS; !table && performance.now() < until; ) table = engine.step();
    if (table) keepTable(name, table);
  }
  isSolving = false;
}

self.onmessage = async ({ data, ports: [port] }) => {
  try {
    const engine = await loading;
    port.postMessage(answer(engine, data));
    if (self.name === "darts" && data.maySolve && !isSolving) solveTables(engine);
  } catch (error) {
    port.postMessage(String(error));
  }
};
