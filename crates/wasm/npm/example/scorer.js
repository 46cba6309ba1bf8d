// A scorer for one leg in a terminal: `node node_modules/chalker/example/scorer.js 301 50`,
// for a start of 301 and a match average of 50. Type darts such as `t20 5 d16`.

import { createInterface } from "node:readline";
import { ChalkerError, checkout, score } from "chalker";

const [start = 501, matchAverage = 50] = process.argv.slice(2).map(Number);
/** @type {string[]} */
const entries = [];

/**
 * Says where the leg stands after these darts, and whether it is over.
 * @param {string} darts
 */
async function enter(darts) {
  const leg = await score({ start, entries: [...entries, darts] });
  entries.push(darts);
  if (leg.finished) {
    console.log(`Game shot in ${leg.darts_thrown} darts.`);
    return true;
  }
  const { routes } = await checkout({ score: leg.remaining, dartsLeft: leg.darts_left, goal: "leg", matchAverage });
  console.log(`${leg.remaining} left: ${routes[0].darts.join(" ")}`);
  return false;
}

await enter("");
for await (const line of createInterface({ input: process.stdin })) {
  try {
    if (await enter(line)) process.exit();
  } catch (error) {
    if (!(error instanceof ChalkerError)) throw error;
    console.log(error.message);
  }
}
