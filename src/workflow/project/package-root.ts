import { existsSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";

/** The folder of Baton's own package, which holds action.yml and dist/. */
export function packageRoot(): string {
  let folder = dirname(realpathSync(process.argv[1] ?? "."));
  while (!existsSync(join(folder, "action.yml")) && dirname(folder) !== folder) folder = dirname(folder);
  return folder;
}
