// The other half of benchmarks/bench_wasm.py. For each line of JSON on its input,
// [the package's address, a job, its recipe, runs], it prints the best run's seconds.
import { createInterface } from "node:readline";

const jobs = {
  chunk(craton, recipe) {
    const terrain = craton.terrainFromRecipe(recipe);
    return () => terrain.chunk(3, 0);
  },
  grid(craton, recipe) {
    const field = craton.fieldFromRecipe(recipe);
    return () => field.grid(1024, 1024);
  },
  build: (craton, recipe) => () => craton.build(recipe).dispose(),
};

let craton;
for await (const line of createInterface({ input: process.stdin })) {
  const [address, job, recipe, runs] = JSON.parse(line);
  craton ??= await (await import(address)).loadCraton();
  const work = jobs[job](craton, recipe);
  let best = Infinity;
  for (let run = 0; run < runs; run++) {
    const start = performance.now();
    work();
    best = Math.min(best, performance.now() - start);
  }
  console.log(best / 1000);
}
