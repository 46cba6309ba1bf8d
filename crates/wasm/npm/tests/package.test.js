// The installed package against the program. `.ci/check-npm` runs this from an empty folder.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import * as chalker from "chalker";

const { CHALKER, EXAMPLES, TSC } = process.env;
const example = (name) => readFileSync(`${EXAMPLES}/${name}`, "utf8");

function ask(line, input) {
  const options = { input, encoding: "utf8", maxBuffer: 1 << 26, env: { CHALKER_CACHE_DIR: "cache" } };
  return spawnSync(CHALKER, ["darts", ...line.split(" "), "--format", "json"], options);
}

// Vector instructions differ between the two, and with them the last digits of a solve.
function assertSame(actual, expected, path) {
  if (typeof expected === "number") return assert.ok(Math.abs(actual - expected) <= 1e-4, `${path}: ${actual}, not ${expected}`);
  if (expected === null || typeof expected !== "object") return assert.equal(actual, expected, path);
  assert.deepEqual(Object.keys(actual), Object.keys(expected), path);
  for (const key of Object.keys(expected)) assertSame(actual[key], expected[key], `${path}.${key}`);
}

const CALLS = [
  ["count --below 100", { below: 100 }],
  ["count 160..170 --by-score --out master --bull fat", { score: "160..170", byScore: true, out: "master", bull: "fat" }],
  ["count 501 --darts 9 --ordered --exactly", { score: 501, darts: 9, ordered: true, exactly: true }],
  ["list 6 --board yorkshire", { score: 6, board: "yorkshire" }],
  ["boards", {}],
  ["boards fives", { name: "fives" }],
  ["score 301 T20 T20 T20 T20", { start: 301, entries: ["T20", "T20", "T20", "T20"] }],
  ["score 101 --visits 61 bust 40/2", { start: 101, visits: true, entries: [61, "bust", "40/2"] }],
  ["checkout 119", { score: 119 }],
  ["checkout 21 --darts-left 2 --goal leg --match-average 50", { score: 21, dartsLeft: 2, goal: "leg", matchAverage: 50 }],
  ["checkout 52 --prefer D16,D8 --average 45 --in double --not-in", { score: 52, prefer: ["D16", 8], average: 45, in: "double", notIn: true }],
  ["chart --darts-left 2 --scoring-average 70", { dartsLeft: 2, scoringAverage: 70 }],
  ["aim --sigma 12,20,0.3", { sigma: [12, 20, 0.3] }],
  ["aim 121 --sigma 17", { score: 121, sigma: 17 }],
  ["aim 50 --darts-left 1 --visit-start 90 --sigma 17", { score: 50, dartsLeft: 1, visitStart: 90, sigma: 17 }],
  ["aim 81 --opponent 40 --sigma 20 --opponent-sigma 15", { score: 81, opponent: 40, sigma: 20, opponentSigma: 15 }],
  ["match --start 101 --opponent-start 81 --sigma 15 --best-of-legs 5", { start: 101, opponentStart: 81, sigma: 15, bestOfLegs: 5 }],
  ["match --quick --fair --sigma 15 --opponent-match-average 45", { quick: true, fair: true, sigma: 15, opponentMatchAverage: 45 }],
  ["fit -", { file: example("fit-hits.csv") }],
  ["fit - --target T20", { file: example("fit-autodarts.json"), target: "T20" }],
  ["review - --name Bob", { file: example("match.csv"), name: "Bob" }],
  ["review -", { file: example("match-totals.csv") }],
];

const commandOf = (line) => line.split(" ")[0];

for (const [line, flags] of CALLS) {
  test(`${line} gives the command's JSON and notes`, async () => {
    const [{ stdout, stderr }, notes] = [ask(line, flags.file), []];
    const onNote = ({ level, message }) => notes.push(`${level}: ${message}\n`);
    assertSame(await chalker[commandOf(line)](flags, { onNote }), JSON.parse(stdout), "answer");
    assert.equal(notes.join(""), stderr.replaceAll("standard input", "file"));
  });
}

test("every darts command has a function and a call above, and every flag of theirs is taken", async () => {
  const help = (...words) => execFileSync(CHALKER, ["darts", ...words, "--help"], { encoding: "utf8" });
  const commands = [...help().split("Options:")[0].matchAll(/^ {2}(?!help)([a-z]+) /gm)].map(([, name]) => name).sort();
  assert.deepEqual([...new Set(CALLS.map(([line]) => commandOf(line)))].sort(), commands);
  for (const name of commands) {
    const least = CALLS.find(([line]) => commandOf(line) === name)[1];
    const { message } = await chalker[name]({ ...least, unheardOf: 1 }).catch((error) => error);
    const taken = message.split("; try ")[1].split(", ");
    for (const [, flag] of help(name).matchAll(/^ +--(?!format|no-cache)([a-z-]+)/gm)) {
      assert.ok(taken.includes(flag.replace(/-./g, ([, letter]) => letter.toUpperCase())), `${name} lacks ${flag}`);
    }
  }
});

test("errors carry the command's message and exit code", async () => {
  const refused = [
    ["score 40 T22", { start: 40, entries: "T22" }],
    ["aim 121 --board quadro", { score: 121, board: "quadro" }],
    ["aim 1 --sigma 17", { score: 1, sigma: 17 }],
    ["match --best-of-legs 4", { bestOfLegs: 4 }],
  ];
  for (const [line, flags] of refused) {
    const { stdout, stderr, status } = ask(line);
    const message = status === 1 ? JSON.parse(stdout).reason : stderr.replace("error: ", "").trim();
    await assert.rejects(chalker[commandOf(line)](flags), { name: "ChalkerError", message, exitCode: status });
  }
});

test("slips that only a function allows are refused by name", async () => {
  await assert.rejects(chalker.aim(121), /one object/);
  await assert.rejects(chalker.aim({ score: 121, sigma: NaN }), /sigma/);
  await assert.rejects(chalker.aim({ score: 1.5 }), /invalid value '1.5' for score/);
  await assert.rejects(chalker.aim({ dartsLeft: 2 }), /dartsLeft needs score/);
  await assert.rejects(chalker.aim({ sigma: 15, average: 50 }), /only one of/);
  await assert.rejects(chalker.checkout({}), /score is required/);
  await assert.rejects(chalker.review({ file: "match.csv" }), /looks like its name/);
  await assert.rejects(chalker.list({ score: 501, darts: 20 }), /limit of 32 MiB/);
});

test("a table is solved once, lets other work in, and serves lower scores", async () => {
  const [players, shares] = [{ sigma: 21, opponentSigma: 24 }, []];
  let sharesBeforeTimer;
  const onProgress = (done) => shares.push(done) === 1 && setTimeout(() => (sharesBeforeTimer = shares.length));
  const other = chalker.match({ start: 60, sigma: 30 });
  await chalker.match({ start: 170, ...players }, { onProgress });
  assert.ok((await other).leg_throwing_first > 0.5);
  assert.equal(sharesBeforeTimer, 1);
  const steps = shares.length;
  await chalker.aim({ score: 100, opponent: 170, ...players }, { onProgress });
  assert.equal(shares.length, steps);
});

test("files go in as bytes, a Blob or parsed JSON, and come out as text", async () => {
  const text = example("fit-autodarts.json");
  const { output, ...fitted } = await chalker.fit({ file: text, target: "T20", output: true });
  for (const file of [Buffer.from(text), new Blob([text]), JSON.parse(text)]) {
    assert.deepEqual(await chalker.fit({ file, target: "T20" }), fitted);
  }
  const { skill, heatmap } = await chalker.aim({ player: output, heatmap: true });
  assert.ok(Math.abs(skill.sigma_x - fitted.sigma_x) < 0.01);
  assert.match(heatmap, /^<svg/);
  const { file: board } = await chalker.boards({ name: "standard" });
  assert.equal((await chalker.count({ below: 100, board })).count, "38182");
});

test("the types take these flags, and have exactly the keys that the commands give", () => {
  const lines = CALLS.map(([line, flags], place) => {
    const call = `await chalker.${commandOf(line)}(${JSON.stringify(flags)})`;
    return `let answer${place} = ${call};\nanswer${place} = ${ask(line, flags.file).stdout};`;
  });
  const wrong = ["chalker.aim({ score: '121' });", "chalker.checkout({});", "(await chalker.aim()).points;"];
  const expected = wrong.map((line) => `// @ts-expect-error\n${line}`);
  writeFileSync("use.mts", ['import * as chalker from "chalker";', ...lines, ...expected].join("\n"));
  const options = ["--strict", "--noEmit", "--module", "nodenext", "--target", "es2022", "--lib", "es2022"];
  const { stdout, status } = spawnSync(TSC, [...options, "use.mts"], { encoding: "utf8" });
  assert.deepEqual([stdout, status], ["", 0]);
});

test("the example scores a leg, and the README's runs", () => {
  const node = (words, input) => execFileSync(process.execPath, words, { input, encoding: "utf8" });
  const said = node(["node_modules/chalker/example/scorer.js", "100", "50"], "t20\nt22\nd20\n");
  assert.match(said, /^100 left: .*\n40 left: D20\ndart 2: there is no 22 .*\nGame shot in 2 darts\.\n$/);
  const [, code] = readFileSync("node_modules/chalker/README.md", "utf8").match(/```js\n(.*?)```/s);
  assert.match(node(["--input-type=module"], code), /^\[ '[SDT]\d+'.* 0\.\d+\n$/);
});

test("it has no dependencies and no scripts", () => {
  const keys = Object.keys(JSON.parse(readFileSync("node_modules/chalker/package.json", "utf8")));
  assert.deepEqual(keys.filter((key) => /dependencies|scripts/i.test(key)), []);
});
