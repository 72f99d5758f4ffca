// node tests/fuzz/main.mjs RULE SECONDS. Damages inputs at random, and keeps for further damage those
// for which V8 counts a new path through the add-on. Jazzer.js would need a newer glibc than Debian 12's.

import console from "node:console";
import { randomBytes, randomInt } from "node:crypto";
import { Session } from "node:inspector/promises";
import { argv } from "node:process";

const LONGEST = 400;

const v8 = new Session();
v8.connect();
await v8.post("Profiler.enable");
await v8.post("Profiler.startPreciseCoverage", { callCount: true, detailed: true });
const check = (await import("./rules.mjs"))[argv[2]];

const [corpus, seen] = [[[]], new Set()];
const pick = (list) => list[randomInt(list.length)];

function damaged(input) {
  const [other, length] = [pick(corpus), randomInt(1, 9)];
  const from = randomInt(other.length + 1);
  const added = pick([[], randomBytes(1), randomBytes(length), other.slice(from, from + length)]);
  const once = input.toSpliced(randomInt(input.length + 1), pick([0, 1, length]), ...added);
  return randomInt(2) ? damaged(once) : once.slice(0, LONGEST);
}

/** Each block that ran since the last call, with roughly how often. */
async function paths() {
  const { result } = await v8.post("Profiler.takePreciseCoverage");
  return result
    .filter(({ url }) => url.includes("/xpi/"))
    .flatMap(({ url, functions }) =>
      functions
        .flatMap(({ ranges }) => ranges)
        .map(({ startOffset, count }) => `${url} ${startOffset} ${Math.clz32(count)}`),
    );
}

let runs = 0;
for (const end = Date.now() + argv[3] * 1000; Date.now() < end; runs++) {
  const [input, known] = [damaged(pick(corpus)), seen.size];
  await check(input).catch((cause) => {
    throw new Error(`The input ${JSON.stringify(input)} breaks a rule.`, { cause });
  });
  for (const path of await paths()) seen.add(path);
  if (seen.size > known) corpus.push(input);
}
console.log(`${runs} runs, ${seen.size} paths, ${corpus.length} inputs kept`);
