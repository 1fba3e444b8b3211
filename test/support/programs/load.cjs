// The tests start Baton some thousands of times, and Node 20 would spend a third of that time compiling it.
// So the first success with each `use` keeps what V8 compiled. It lies in lib/, which the next build empties.
const { existsSync, readFileSync, renameSync, writeFileSync } = require("node:fs");
const { join } = require("node:path");
const { Script } = require("node:vm");

function keep(script, cache) {
  try {
    writeFileSync(`${cache}.${process.pid}`, script.createCachedData());
    renameSync(`${cache}.${process.pid}`, cache);
  } catch {
    // Some tests give the program nowhere to write. The next start is only slower.
  }
}

/** Gives a function that runs the program from its first line, with new copies of all its modules. */
module.exports = function load(program, use = "") {
  const filename = join(__dirname, "../../../lib", program, "main.js");
  const cache = `${filename}.${use.replace(/\W/g, "").slice(0, 20)}.${process.version}.cache`;
  const cachedData = existsSync(cache) ? readFileSync(cache) : undefined;
  const script = new Script(`(function (require) {${readFileSync(filename, "latin1")}\n})`, { filename, cachedData });
  if (!cachedData || script.cachedDataRejected) process.once("exit", (code) => code === 0 && keep(script, cache));
  const main = script.runInThisContext();
  return () => main(require);
};
