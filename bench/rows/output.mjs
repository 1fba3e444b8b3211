// Memory when steps print a lot.
import { workflowFiles } from "../graphs.mjs";
import { memoryLine, weighed } from "../measure.mjs";
import { makeRepository } from "../scratch.mjs";

export const LINE = "compiling module 42 of the project, which takes a while and says so on a line of the usual length";

export async function hugeLog({ folder, baton }) {
  makeRepository(folder, workflowFiles([{ id: "log", command: `head -c 1000000000 < <(yes ${LINE})` }]));
  return [
    memoryLine("A step that logs 1 GB", 200, await weighed(folder, baton("run", "w"))),
    memoryLine("The same with `--verbose`", 200, await weighed(folder, baton("run", "w", "--verbose"))),
  ];
}

export async function largeOutputs({ folder, baton }) {
  const command = (index) => `head -c 5000000 < <(yes ${index} ${LINE})`;
  const steps = Array.from({ length: 100 }, (_, index) => ({ id: `s${index}`, command: command(index) }));
  makeRepository(folder, workflowFiles(steps));
  return memoryLine("100 steps that print 5 MB each", 400, await weighed(folder, baton("run", "w")));
}
