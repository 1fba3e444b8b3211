import { type GitHub, unlessMissing } from "./client.js";

/** A payload's `author_association` is no answer to this: a member may lack write access, and a writer may be NONE. */
export async function canWrite({ api, repo }: GitHub, username: string): Promise<boolean> {
  const access = await unlessMissing(api.rest.repos.getCollaboratorPermissionLevel({ ...repo, username }));
  return access?.permission === "admin" || access?.permission === "write";
}

export function sameLogin(one: string, other: string): boolean {
  return one.toLowerCase() === other.toLowerCase();
}

export function isAmong(logins: string[], login: string): boolean {
  return logins.some((one) => sameLogin(one, login));
}
