// Each query is checked against GitHub's own schema, and executed on it.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { Reply } from "./replies.ts";

const require = createRequire(import.meta.url);
/** Built on first use, since most tests send no query. */
let schema = null;

export function answerGraphql({ github, actor, text }) {
  const { buildClientSchema, graphqlSync } = require("graphql");
  const folder = dirname(require.resolve("../../../node_modules/@octokit/graphql-schema/package.json"));
  schema ??= buildClientSchema(JSON.parse(readFileSync(join(folder, "schema.json"), "utf8")), { assumeValid: true });
  const { query, variables } = JSON.parse(text);
  const result = graphqlSync({ schema, source: query, variableValues: variables, rootValue: root(github, actor) });
  const mistake = result.errors?.find(({ originalError }) => !(originalError instanceof Refusal));
  if (mistake) throw new Error(`GitHub's GraphQL schema refuses this: ${mistake.message}`);
  return new Reply(200, result);
}

class Refusal extends Error {}

function root(github, actor) {
  const need = (repo, scope, level) => {
    if (!github.may(actor, repo, scope, level)) throw new Refusal("Resource not accessible by integration");
  };
  return {
    viewer: { login: actor.login },

    node({ id }) {
      const comments = [...github.repositories.values()].flatMap((repo) => repo.comments);
      const comment = comments.find((one) => `IC_${one.id}` === id);
      if (!comment) throw new Refusal(`Could not resolve to a node with the global id of '${id}'`);
      return { __typename: "IssueComment", lastEditedAt: comment.editedAt };
    },

    repository({ owner, name }) {
      const repo = github.repositories.get(`${owner}/${name}`.toLowerCase());
      return {
        pullRequest({ number }) {
          need(repo, "pull-requests", "read");
          const issue = repo.issue(number);
          if (!issue?.pull) throw new Refusal(`Could not resolve to a PullRequest with the number of ${number}.`);
          const threads = repo.reviews.threads(issue).map((first) => thread(repo, first));
          return { reviewThreads: connection(threads, github.largestPage) };
        },
      };
    },

    resolveReviewThread({ input }) {
      const [fullName, id] = input.threadId.split("#");
      const repo = github.repositories.get(fullName.toLowerCase());
      need(repo, "pull-requests", "write");
      need(repo, "contents", "write");
      const first = repo.reviews.comments.find((comment) => comment.id === Number(id));
      first.resolvedBy = actor.login;
      return { thread: thread(repo, first) };
    },
  };
}

function thread(repo, first) {
  const comments = [first, ...repo.reviews.repliesTo(first)].map(({ id, body, user }) => ({
    fullDatabaseId: String(id),
    body,
    author: { __typename: user.type, login: user.login.replace("[bot]", "") },
    authorAssociation: repo.associationOf(user),
  }));
  return {
    id: `${repo.fullName}#${first.id}`,
    path: first.path,
    line: () => (repo.reviews.isOutdated(first) ? null : first.line),
    originalLine: first.line,
    isOutdated: () => repo.reviews.isOutdated(first),
    isResolved: first.resolvedBy !== undefined,
    resolvedBy: first.resolvedBy && { login: first.resolvedBy },
    comments: connection(comments, 100),
  };
}

function connection(items, largest) {
  return ({ first, last, after }) => {
    if (!((first ?? last) <= 100)) throw new Error("a connection needs `first` or `last`, of at most 100");
    const start = last ? Math.max(0, items.length - last) : Number(after ?? 0);
    const end = last ? items.length : start + Math.min(first, largest);
    const pageInfo = { hasNextPage: end < items.length, endCursor: String(end) };
    return { nodes: items.slice(start, end), totalCount: items.length, pageInfo };
  };
}
