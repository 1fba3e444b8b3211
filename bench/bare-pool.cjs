// The baseline: node bare-pool.cjs STEPS WIDTH spawns the commands and collects their output, and keeps no record.
const { spawn } = require("node:child_process");

const [steps, width] = process.argv.slice(2).map(Number);
const outputs = [];

async function worker() {
  while (outputs.length < steps) {
    const index = outputs.push("") - 1;
    const child = spawn("bash", ["-c", `echo ${index}`], { stdio: ["ignore", "pipe", "pipe"] });
    child.stdout.on("data", (text) => {
      outputs[index] += text;
    });
    await new Promise((resolve) => child.on("close", resolve));
  }
}

Promise.all(Array.from({ length: width }, worker)).then(() => process.stdout.write(outputs.join("")));
