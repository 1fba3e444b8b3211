// Each file in routes/ exports `routes`: GitHub's name for an operation, to a function of the call. The function gives
// the fields that matter; the rest are filled in, a list is paged, and the result is checked against GitHub's schema.
import { answerGraphql } from "./graphql.ts";
import { complete, mismatch, operation } from "./openapi.ts";
import { found, Reply, refuse } from "./replies.ts";

const files = Object.values(import.meta.glob("./routes/*.ts", { eager: true }));
const ROUTES = files
  .flatMap((file) => Object.entries(file.routes))
  .map(([name, handle]) => {
    const pattern = name.replace(
      /\{(\w+)\}/g,
      (_, key) => `(?<${key}>${key === "path" || key === "ref" ? ".+" : "[^/]+"})`,
    );
    return { name, handle, pattern: new RegExp(`^${pattern}$`), ...operation(name) };
  })
  // `/issues/comments` is not `/issues/{issue_number}`.
  .sort((a, b) => a.name.split("{").length - b.name.split("{").length);

export function answerRest({ github, method, path, url, actor, text }) {
  if (`${method} ${path}` === "POST /graphql") return answerGraphql({ github, actor, text });
  const route = ROUTES.find(({ pattern }) => pattern.test(`${method} ${path}`));
  if (!route) throw new Error(`the stand-in has no route for ${method} ${path}`);
  const groups = Object.entries(route.pattern.exec(`${method} ${path}`).groups ?? {});
  const params = Object.fromEntries(groups.map(([key, value]) => [key, decodeURIComponent(value)]));
  const body = text ? JSON.parse(text) : {};
  const wrongRequest = route.request && text && mismatch(route.request, body);
  if (wrongRequest) throw new Error(`${route.name} was sent a body that GitHub would refuse: ${wrongRequest}`);
  const stray = [...url.searchParams.keys()].find((name) => !route.parameters.includes(name));
  if (stray) throw new Error(`${route.name} was sent the parameter ${stray}, which GitHub does not have`);
  if (method !== "GET" && !actor) refuse(401, "Requires authentication");

  const repo = params.repo && found(github.repositories.get(`${params.owner}/${params.repo}`.toLowerCase()));
  if (repo && !github.may(actor, repo, "metadata", "read")) refuse(404, "Not Found");
  /** `need("issues", "write")`. A person needs the role given last, where that differs from the level. */
  const need = (scope, level, role = level) => {
    if (github.may(actor, repo, scope, level, role)) return;
    const message = actor?.grant
      ? "Resource not accessible by integration"
      : `Must have ${role} access to the repository`;
    throw new Reply(403, { message }, { "x-accepted-github-permissions": `${scope}=${level}` });
  };
  const result = route.handle({ github, repo, actor, params, body, query: Object.fromEntries(url.searchParams), need });
  const reply = result instanceof Reply ? result : new Reply(route.usualStatus, result);
  if (!route.knows(reply.status)) throw new Error(`${route.name} never answers ${reply.status}`);
  if (method === "GET" && (Array.isArray(reply.body) || reply.body?.total_count !== undefined))
    turnToPage(reply, url, github.largestPage);
  const schema = route.response(reply.status);
  if (!schema) return new Reply(reply.status, undefined, reply.headers);
  reply.body = complete(schema, reply.body);
  const wrongReply = mismatch(schema, reply.body);
  if (wrongReply) throw new Error(`${route.name} gave a reply that GitHub would not: ${wrongReply}`);
  return reply;
}

/** The list is the reply itself, or the one beside its `total_count`. */
function turnToPage(reply, url, largest) {
  const [holder, key] = Array.isArray(reply.body)
    ? [reply, "body"]
    : [reply.body, Object.keys(reply.body).find((name) => Array.isArray(reply.body[name]))];
  const size = Math.min(Number(url.searchParams.get("per_page") ?? 30), largest);
  const page = Number(url.searchParams.get("page") ?? 1);
  if (holder[key].length > page * size) {
    const next = new URL(url);
    next.searchParams.set("page", String(page + 1));
    reply.headers.link = `<${next}>; rel="next"`;
  }
  holder[key] = holder[key].slice((page - 1) * size, page * size);
}
