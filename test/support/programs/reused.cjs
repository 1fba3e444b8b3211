// Runs the CLI or the action once for each message, as if it had been started anew. See ../reused.ts.
const load = require("./load.cjs");

const main = load(process.argv[2], "reused");
const emitters = [process, process.stdout, process.stderr];
const listeners = () =>
  emitters.flatMap((emitter) =>
    emitter.eventNames().flatMap((name) => emitter.listeners(name).map((listener) => ({ emitter, name, listener }))),
  );

process.on("message", ({ path, args, cwd, env }) => {
  for (const name of Object.keys(process.env)) delete process.env[name];
  Object.assign(process.env, env);
  process.chdir(cwd);
  process.argv = [process.execPath, path, ...args];
  const before = new Set(listeners().map(({ listener }) => listener));
  const output = { stdout: "", stderr: "" };
  for (const name of Object.keys(output)) {
    process[name].write = (text) => {
      output[name] += text;
      return true;
    };
  }
  // A program is over when Node has nothing left to wait for.
  process.channel.unref();
  process.once("beforeExit", () => {
    const code = process.exitCode ?? 0;
    for (const { emitter, name, listener } of listeners().filter(({ listener }) => !before.has(listener))) {
      emitter.off(name, listener);
      if (name === "exit") listener(code);
    }
    process.exitCode = undefined;
    process.channel.ref();
    process.send({ code, signal: null, ...output });
  });
  main();
});
