import { UsageError, UserError } from "../../base/errors.js";
import { connect, repositoryUrl } from "../../clients/github/client.js";
import { requireToken } from "../../clients/github/local.js";
import { rate } from "../../features/registry/issues.js";
import { readLock } from "../../features/registry/lock.js";
import { requireEntry } from "../../features/registry/registry.js";
import { openProject } from "../../workflow/project/project.js";
import type { Handler } from "../define.js";
import { chooseAddress, openAt, type RegistryOptions } from "./community-open.js";

export const rateEntry: Handler<RegistryOptions> = async ([name = "", stars = ""], options) => {
  if (!/^[1-5]$/.test(stars)) throw new UsageError(`a rating is a whole number from 1 to 5, not "${stars}"`);
  const project = await openProject();
  const address = await chooseAddress(project, options, readLock(project.read).get(name)?.registry);
  if (address.kind !== "remote" || !address.repo) {
    throw new UserError(
      `ratings are reactions on issues, and the registry "${address.name}" is not on GitHub`,
      "Name one with --registry owner/repo. For another server, set GITHUB_SERVER_URL and GITHUB_API_URL.",
    );
  }
  const github = connect(await requireToken(), address.repo);
  const issue = await rate(github, requireEntry(await openAt(address, options), name), Number(stars));
  const url = `${repositoryUrl(github)}/issues/${issue}`;
  return {
    json: { name, rating: Number(stars), url },
    text: `Rated ${name} ${stars} of 5 at ${url}. The next tally counts it.`,
  };
};
