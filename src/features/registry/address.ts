import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { UserError } from "../../base/errors.js";
import type { Repository } from "../../clients/github/client.js";

const BUNDLED = "bundled";

/** Where a registry is. `name` holds no password, and is what messages and baton.lock call it. */
export type Address = { name: string } & (
  | { kind: "bundled" }
  /** A working tree, which is read as it is on disk. */
  | { kind: "folder"; url: string }
  /** `repo` is set when it is on the GitHub in use: the token is never sent anywhere else. */
  | { kind: "remote"; url: string; repo?: Repository }
);

/** Reads `owner/repo`, a git URL, or a path from `folder`. */
export async function parseAddress(given: string | undefined, folder: string): Promise<Address> {
  const text = given?.trim() || BUNDLED;
  if (text === BUNDLED) return { kind: "bundled", name: BUNDLED };
  // It brings in GitHub's client, which a registry on disk has no use for.
  const remote = () => import("./remote.js");
  if (/^[^/\\]{2,}:/.test(text)) return (await remote()).urlAddress(text);

  const path = resolve(folder, text.replace(/^~(?=\/|$)/, homedir));
  if (existsSync(path)) {
    const bare = existsSync(join(path, "HEAD")) && existsSync(join(path, "objects"));
    return { kind: bare ? "remote" : "folder", name: text, url: path };
  }
  const [, owner, repo] = /^(\w[\w-]*)\/([\w.-]+?)(?:\.git)?\/?$/.exec(text) ?? [];
  if (owner && repo) return (await remote()).shorthandAddress(owner, repo);
  throw new UserError(`there is no registry at ${text}`, "Give owner/repo, a git URL, or the path of a folder.");
}
