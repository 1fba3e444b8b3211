import type { GitHub } from "./client.js";

export async function isPrivateRepository({ api, repo }: GitHub): Promise<boolean> {
  return (await api.rest.repos.get({ ...repo })).data.private;
}
