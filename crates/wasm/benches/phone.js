// Times the site in a Chromium that is slowed to a phone's pace: `npm run bench`, while
// `cargo xtask site --serve` runs. DevTools slows only the page's own thread and not its workers, so
// this stops the whole browser for most of every few milliseconds, and measures what that comes to.

import { execFileSync } from "node:child_process";
import { setTimeout as pause } from "node:timers/promises";
import { isMainThread, Worker, workerData } from "node:worker_threads";
import { chromium } from "playwright-core";

/** @import { Page } from "playwright-core" */

const SITE = "http://127.0.0.1:8502/";
const MATCH = "#/darts?players=2&match-average=50&opponent-match-average=60";
const SLOWDOWN = Number(process.argv[2] ?? 4);
const RUN_MS = 1;
const VISITS = 5;
const TAPS = 12;

/** @param {{group: number, slowdown: number, isOver: Int32Array}} job */
function stutter({ group, slowdown, isOver }) {
  while (Atomics.load(isOver, 0) === 0) {
    const began = performance.now();
    Atomics.wait(isOver, 0, 0, RUN_MS);
    process.kill(-group, "SIGSTOP");
    Atomics.wait(isOver, 0, 0, (slowdown - 1) * (performance.now() - began));
    process.kill(-group, "SIGCONT");
  }
}

/**
 * Notes the time of every click, and of the first frame after each change of the scores or the advice.
 * @param {Record<string, number[]>} times
 */
function watch(times) {
  Object.assign(window, { times });
  addEventListener("click", (event) => times.clicks.push(event.timeStamp), { capture: true });
  /** @type {Record<string, string | undefined>} */
  const seen = {};
  new MutationObserver(() => {
    const outlook = document.querySelector("#outlook")?.textContent;
    const now = {
      scores: document.querySelector(".scores")?.textContent ?? undefined,
      advice: document.querySelector("#aim b") ? "shown" : undefined,
      estimate: outlook?.includes("%") ? "shown" : undefined,
      table: outlook?.includes("%") && !outlook.includes("About") ? "shown" : undefined,
    };
    for (const [name, text] of Object.entries(now)) {
      if (text && text !== seen[name]) requestAnimationFrame(() => setTimeout(() => times[name].push(performance.now())));
      seen[name] = text ?? seen[name];
    }
  }).observe(document, { subtree: true, childList: true, characterData: true });
}

/** @param {Page} page */
function timeOfFixedWork(page) {
  return page.evaluate(() => {
    const began = performance.now();
    for (let step = 0, sum = 0; step < 3e7 && sum >= 0; step++) sum += Math.sqrt(step);
    return performance.now() - began;
  });
}

/**
 * A first visit, with nothing stored, and taps while the two-player table is being solved.
 * @param {boolean} waitsForTable
 */
async function visit(waitsForTable) {
  const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  const server = await chromium.launchServer({ executablePath });
  const page = await (await chromium.connect(server.wsEndpoint())).newPage({ viewport: { width: 390, height: 664 }, hasTouch: true });
  await pause(1000);
  const usual = Math.min(await timeOfFixedWork(page), await timeOfFixedWork(page));
  const isOver = new Int32Array(new SharedArrayBuffer(4));
  const stutterer = new Worker(new URL(import.meta.url), { workerData: { group: server.process().pid, slowdown: SLOWDOWN, isOver } });
  await pause(500);
  const slowdown = (await timeOfFixedWork(page)) / usual;
  await page.addInitScript(watch, { clicks: [], scores: [], advice: [], estimate: [], table: [] });
  await page.goto(SITE + MATCH);
  await page.waitForFunction("times.estimate.length > 0", null, { polling: 200 });
  const board = await page.locator(".board").boundingBox();
  for (let tap = 0; board && tap < TAPS; tap++) {
    await page.touchscreen.tap(board.x + board.width / 2, board.y + board.height / 2 - 0.36 * Math.min(board.width, board.height));
    await pause(700);
  }
  if (waitsForTable) await page.waitForFunction("times.table.length > 0", null, { polling: 500, timeout: 0 });
  /** @type {Record<string, number[]>} */
  const { clicks, scores, advice, estimate, table } = await page.evaluate("times");
  Atomics.store(isOver, 0, 1);
  await new Promise((wake) => stutterer.once("exit", wake));
  await server.kill();
  const taps = clicks.map((click, place) => scores[place + 1] - click);
  return { "Slowdown, times": [slowdown], "First advice, ms": advice, "First chance to win, ms": estimate, "A tap, ms": taps, "The table, ms": waitsForTable ? table : [] };
}

async function main() {
  /** @type {Record<string, number[]>} */
  const all = {};
  for (let count = 0; count < VISITS; count++) {
    const waitsForTable = count === 0 && process.argv.includes("--table");
    for (const [name, times] of Object.entries(await visit(waitsForTable))) (all[name] ??= []).push(...times);
  }
  for (const [name, times] of Object.entries(all).filter(([, times]) => times.length > 0)) {
    times.sort((a, b) => a - b);
    console.log(`${name}: median ${times[times.length >> 1].toFixed(1)}, worst ${times.at(-1)?.toFixed(1)}, of ${times.length}`);
  }
}

if (isMainThread) await main();
else stutter(workerData);
