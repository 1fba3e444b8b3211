import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Folder, ROOT, scratchDir, start } from "../../support/scratch.js";

/** The bundle's first script, in front of a small program. */
function bundle() {
  const folder = new Folder(scratchDir(), { HOME: scratchDir() });
  cpSync(join(ROOT, "lib/cli/start.cjs"), folder.path("index.cjs"));
  folder.build = (word) => {
    const script = folder.read("index.cjs").replace(/^const BUNDLE_DIGEST.*\n/m, "");
    return folder.write({
      "index.cjs": script.replace('"use strict";\n', `$&const BUNDLE_DIGEST = "${word}";\n`),
      "main.js": 'console.log(require("./1.index.js").word);',
      "1.index.js": `exports.word = "${word}";`,
    });
  };
  folder.say = async (env = {}) => {
    const options = { cwd: folder.dir, env: { ...folder.env, ...env } };
    const { code, stdout, stderr } = await start(process.execPath, ["index.cjs", "say"], options).done;
    expect([code, stderr]).toEqual([0, ""]);
    return stdout.trim();
  };
  folder.cached = () =>
    readdirSync(folder.env.HOME, { recursive: true })
      .filter((name) => name.endsWith(".js"))
      .map((name) => join(folder.env.HOME, name));
  return folder.build("one");
}

test("compiled code is used again, but never for another build", async () => {
  const cli = bundle();
  await cli.say();
  // V8 takes any text of the same length for the one that it compiled, which shows that the cache is read.
  expect(await cli.write({ "1.index.js": 'exports.word = "two";' }).say()).toBe("one");
  expect(await cli.build("two").say()).toBe("two");
});

test("a cache that is damaged, unwritable or turned off changes nothing", async () => {
  const cli = bundle();
  expect([await cli.say({ NODE_DISABLE_COMPILE_CACHE: "1" }), cli.cached()]).toEqual(["one", []]);
  expect(await cli.say({ XDG_CACHE_HOME: cli.path("main.js") })).toBe("one");
  await cli.say();
  const [empty, wrong] = cli.cached();
  expect(await cli.write({ [empty]: "", [wrong]: "not code" }).say()).toBe("one");
  expect(Math.min(cli.read(empty).length, cli.read(wrong).length)).toBeGreaterThan(100);
});
