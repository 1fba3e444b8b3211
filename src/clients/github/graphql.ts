import { messageOf, UserError } from "../../base/errors.js";
import type { GitHub } from "./client.js";
import { GitHubError } from "./errors.js";

/** GraphQL answers 200 to a call that fails, with the reason in the body. */
export async function graphql<T>({ api }: GitHub, query: string, variables: Record<string, unknown>): Promise<T> {
  try {
    return await api.graphql<T>(query, variables);
  } catch (error) {
    if (error instanceof UserError) throw error;
    const reason = messageOf(error).replace(/^.*errors:\s*- /s, "");
    const hint = /not accessible/.test(reason) ? "The token lacks a permission." : undefined;
    throw new GitHubError(422, `GitHub refused a GraphQL call: ${reason.slice(0, 500)}`, hint, error);
  }
}
