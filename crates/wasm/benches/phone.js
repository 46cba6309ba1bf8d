// Times the site in a Chromium that is slowed to a phone's pace: `npm run bench [SLOWDOWN]`, while
// `cargo xtask site --serve` runs. Each visit is a first one, with nothing stored.

import { execFileSync } from "node:child_process";
import { setTimeout as pause } from "node:timers/promises";
import { chromium } from "playwright-core";

/** @import { Browser } from "playwright-core" */
/** @typedef {Record<string, number[]>} Times */

const FORM = "http://127.0.0.1:8502/#/?players=2&match-average=50&opponent-match-average=60";
const SLOWDOWN = Number(process.argv[2] ?? 4);
const VISITS = 5;
const TAPS = 9;

/**
 * DevTools slows only the page's own thread, so this makes a worker take as much longer to answer.
 * @param {number} slowdown
 */
function slowWorker(slowdown) {
  /** @type {WeakMap<MessagePort, number>} */
  const asked = new WeakMap();
  const post = MessagePort.prototype.postMessage;
  addEventListener("message", ({ ports }) => asked.set(ports[0], performance.now()));
  MessagePort.prototype.postMessage = function (/** @type {unknown} */ answer) {
    const since = asked.get(this) ?? -Infinity;
    for (const until = since + slowdown * (performance.now() - since); performance.now() < until; );
    post.call(this, answer);
  };
}

/**
 * Notes the time of every click, and of the end of the first frame after each change.
 * @param {Times} times
 */
function watch(times) {
  Object.assign(window, { times });
  addEventListener("click", (event) => times.clicks.push(event.timeStamp), { capture: true });
  /** @type {Record<string, unknown>} */
  const seen = {};
  new MutationObserver(() => {
    const now = {
      form: document.querySelector("#setup") !== null,
      scores: document.querySelector(".scores")?.textContent,
      advice: document.querySelector("#aim b") !== null,
      chance: document.querySelector("#outlook")?.textContent?.includes("%"),
    };
    for (const [name, shown] of Object.entries(now)) {
      if (shown && shown !== seen[name]) requestAnimationFrame(() => setTimeout(() => times[name].push(performance.now())));
      seen[name] = shown || seen[name];
    }
  }).observe(document, { subtree: true, childList: true, characterData: true });
}

/**
 * Starts a match, and taps while its two-player table is being solved.
 * @param {Browser} browser
 * @returns {Promise<Times>}
 */
async function visit(browser) {
  const context = await browser.newContext({ viewport: { width: 390, height: 664 }, hasTouch: true, bypassCSP: true });
  await context.route("**/worker.js", async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: `(${slowWorker})(${SLOWDOWN});\n${await response.text()}` });
  });
  const page = await context.newPage();
  await page.addInitScript(watch, { clicks: [], form: [], scores: [], advice: [], chance: [] });
  await (await context.newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate: SLOWDOWN });
  await page.goto(FORM);
  await page.tap("#play");
  await page.waitForFunction("times.chance.length > 0", null, { polling: 200 });
  const board = await page.locator(".board").boundingBox();
  for (let tap = 0; board && tap < TAPS; tap++) {
    await page.touchscreen.tap(board.x + board.width / 2, board.y + 0.14 * board.height);
    await pause(700);
  }
  /** @type {Times} */
  const { clicks, form, scores, advice, chance } = await page.evaluate("times");
  await context.close();
  return {
    "The form, from opening the site": form,
    "The first advice, from starting a match": [advice[0] - clicks[0]],
    "The first chance to win, from the same": [chance[0] - clicks[0]],
    "A tap's new score": clicks.map((click, place) => scores[place] - click).slice(1),
  };
}

const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath });
/** @type {Times} */
const all = {};
for (let count = 0; count < VISITS; count++) {
  for (const [name, times] of Object.entries(await visit(browser))) (all[name] ??= []).push(...times);
}
await browser.close();
for (const [name, times] of Object.entries(all)) {
  times.sort((a, b) => a - b);
  console.log(`${name}: median ${times[times.length >> 1].toFixed()} ms, worst ${times.at(-1)?.toFixed()} ms, of ${times.length}`);
}
