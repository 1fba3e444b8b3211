import { cpSync } from "node:fs";
import { join } from "node:path";
import { ACTION, CLI, Folder, ROOT, scratchDir } from "./scratch.ts";

/**
 * Makes `folder.baton` run from a package with the layout of an installed one, so that there is an action to place
 * even when nothing has been bundled. Its two programs only import the ones under test. Gives the folder.
 */
export function withPackage(folder) {
  const installed = new Folder(scratchDir(), {}).write({
    "cli.mjs": `import ${JSON.stringify(CLI)};\n`,
    "dist/action/index.js": `import ${JSON.stringify(ACTION)};\n`,
    "dist/action/licenses.txt": "",
    "dist/action/package.json": '{"type": "module"}\n',
  });
  cpSync(join(ROOT, "action.yml"), installed.path("action.yml"));
  folder.cli = installed.path("cli.mjs");
  return folder;
}
