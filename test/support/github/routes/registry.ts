// Forks and the reactions on issues. An issue's `reactions` holds `{id, user, content, createdAt}`.
import { found, Reply, refuse, userJson } from "../replies.ts";

const reactionJson = ({ id, user, content, createdAt }) => ({
  id,
  user: user && userJson(user),
  content,
  created_at: createdAt,
});

function reactionsOf(repo, params) {
  const issue = found(repo.issue(params.issue_number));
  issue.reactions ??= [];
  return issue.reactions;
}

export const routes = {
  "POST /repos/{owner}/{repo}/forks": ({ github, repo, actor }) => {
    if (actor.grant) refuse(403, "Resource not accessible by integration");
    const forks = [...github.repositories.values()].filter(({ parent }) => parent === repo);
    const name = `${actor.login}/${repo.name}`;
    const fork =
      forks.find(({ owner }) => owner === actor.login) ??
      github
        .addRepository(github.repositories.has(name) ? `${name}-1` : name, { parent: repo, private: repo.private })
        .receive(repo);
    return new Reply(202, fork.json());
  },

  "GET /repos/{owner}/{repo}/issues/{issue_number}/reactions": ({ repo, params }) =>
    reactionsOf(repo, params).map(reactionJson),

  "POST /repos/{owner}/{repo}/issues/{issue_number}/reactions": ({ github, repo, actor, params, body, need }) => {
    need("issues", "write", "read");
    const reactions = reactionsOf(repo, params);
    const held = reactions.find(({ user, content }) => user?.login === actor.login && content === body.content);
    if (held) return new Reply(200, reactionJson(held));
    reactions.push({ id: github.nextId(), user: actor, content: body.content, createdAt: github.now() });
    return new Reply(201, reactionJson(reactions.at(-1)));
  },

  "DELETE /repos/{owner}/{repo}/issues/{issue_number}/reactions/{reaction_id}": ({ repo, actor, params }) => {
    const reactions = reactionsOf(repo, params);
    const reaction = found(
      reactions.find(({ id, user }) => id === Number(params.reaction_id) && user?.login === actor.login),
    );
    reactions.splice(reactions.indexOf(reaction), 1);
    return new Reply(204);
  },
};
