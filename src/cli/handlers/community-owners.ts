import { UsageError, UserError } from "../../base/errors.js";
import { code } from "../../base/text/markdown.js";
import { oneLine } from "../../base/text/plain.js";
import { ownersIn } from "../../features/registry/index-file.js";
import { changeOwners, publisherFor } from "../../features/registry/publish.js";
import { requireEntry } from "../../features/registry/registry.js";
import { openProject } from "../../workflow/project/project.js";
import { during } from "../activity.js";
import { confirm } from "../ask.js";
import type { Handler } from "../define.js";
import { DECLINED } from "../notes.js";
import { chooseAddress, openAt, type RegistryOptions } from "./community-open.js";

interface Options extends RegistryOptions {
  add?: string[];
  remove?: string[];
}

export const owners: Handler<Options> = async ([name = ""], options) => {
  const project = await openProject();
  const address = await chooseAddress(project, options);
  const registry = await openAt(address, options);
  if (!options.add && !options.remove) {
    const listed = ownersIn(requireEntry(registry, name));
    return { json: { name, owners: listed }, text: listed.map(oneLine).join("\n") || "It is built in." };
  }
  const { login, send } = await publisherFor(address, project.root);
  if (registry.stale) throw new UserError(`cannot change the owners, because ${registry.stale}`);
  const change = { add: options.add?.map(plainLogin), remove: options.remove?.map(plainLogin) };
  const { owners, files } = changeOwners(registry, name, login, change);
  if (!(await confirm(`Make ${owners.join(", ")} the owners of ${name}?`, options))) return DECLINED;
  const body = `These may then publish ${code(name)} and change its owners: ${owners.map(code).join(", ")}.`;
  // A branch of its own leaves a version that waits for its merge alone.
  const offer = { name: `${name}.owners`, title: `Change the owners of ${name}`, body, files };
  const { text, ...receipt } = await during("Proposing it", () => send(offer));
  return { json: { name, owners, ...receipt }, text };
};

function plainLogin(given: string): string {
  const login = given.trim().replace(/^@/, "");
  if (login === "") throw new UsageError("an owner's login cannot be empty");
  return login;
}
