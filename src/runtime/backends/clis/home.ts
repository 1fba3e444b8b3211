// A CLI's own folder, and its login. In a sandbox the folder is an empty one, since the person's settings can hold hooks.
import { existsSync, lstatSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { UserError } from "../../../base/errors.js";
import type { Environment } from "../../../base/process-spec.js";
import type { Needs } from "../../steps/context.js";
import type { Call } from "../call.js";
import type { Launch, Login } from "./driver.js";

const HOME = "home";

export interface Home {
  path: string;
  env: Environment;
  needs: Needs;
  /** Call it once the CLI has ended. */
  close(): void;
}

export function personalHome({ backend, context }: Call, login: Login): string {
  const env = { ...context.credentials, ...backend.env };
  return env[login.variable] || join(env.HOME ?? homedir(), login.folder);
}

/** In a sandbox a CLI would miss the server that the person's settings choose, and send the work and key to its vendor. */
export function refuseHiddenServer({ backend, context }: Call, setting: string): void {
  if (!context.sandboxed) return;
  throw new UserError(
    `back end "${backend.name}" has its server in your own settings (${setting}), which the sandbox hides`,
    "Give the back end that server in baton.yaml, by `base_url` or `env`.",
  );
}

/**
 * Makes `folder` in a home that Baton may write to, with links to those of its entries in the person's own that are
 * `kept`, and gives that home. The person's own settings are never changed.
 */
export function writableHome(launch: Launch, folder: string, kept: (name: string) => boolean): string {
  const home = join(launch.folder, HOME);
  const from = join(launch.home, folder);
  mkdirSync(join(home, folder), { recursive: true });
  const names = home !== launch.home && existsSync(from) ? readdirSync(from) : [];
  for (const name of names.filter(kept)) symlinkSync(join(from, name), join(home, folder, name));
  return home;
}

export function openHome(call: Call, login: Login, folder: string, signsIn: boolean): Home {
  const personal = personalHome(call, login);
  if (!call.context.sandboxed) return { path: personal, env: {}, needs: {}, close() {} };
  const path = join(folder, HOME);
  const [file, link] = [join(personal, login.file), join(path, login.file)];
  mkdirSync(dirname(link), { recursive: true });
  const home = { path, env: { [login.variable]: path }, needs: signsIn ? { hosts: login.hosts } : {}, close() {} };
  if (!signsIn || !existsSync(file)) return home;
  // Never a copy: a refresh token works once, so a renewal that the real file missed would log the person out.
  symlinkSync(file, link);
  call.context.note(`the step held your ${call.backend.type} login (${login.file}); with a key it would hold nothing`);
  return {
    ...home,
    needs: { ...home.needs, [login.isReadOnly ? "readable" : "writable"]: [file] },
    close() {
      // A CLI may renew its login by putting a new file in the link's place.
      const isReplaced = lstatSync(link, { throwIfNoEntry: false })?.isFile();
      if (isReplaced && !login.isReadOnly) writeFileSync(file, readFileSync(link));
    },
  };
}
