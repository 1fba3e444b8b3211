// The research built-ins, with stubs for the models and a loopback server for the web.
import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { scratchRepo } from "../support/scratch.ts";

/** Serves `pages`: a text, `{plain}` for one that is not HTML, or `{to}` for a redirect. */
async function site(pages) {
  const asked = [];
  const server = createServer(({ url }, response) => {
    asked.push(url);
    const page = pages[url];
    if (page?.to) response.writeHead(302, { location: page.to }).end();
    else if (page?.plain) response.writeHead(200, { "content-type": "text/plain; charset=utf-8" }).end(page.plain);
    else response.writeHead(page ? 200 : 404, { "content-type": "text/html" }).end(page);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}`, asked };
}

async function rehearse(name, inputs, stubs) {
  const repo = scratchRepo({ "stubs.json": JSON.stringify(stubs) });
  return (await repo.baton("run", name, JSON.stringify(inputs), "--stubs", "stubs.json", "--json")).json;
}

test("auto-research keeps only findings that are on their pages, and opens no private address but the user's", async () => {
  const decoy = await site({ "/": "It has one writer" });
  const { url } = await site({
    "/real": "<p>It has <b>one</b> writer&#x2014;数据库很小</p>",
    "/moved": { to: "/real" },
    "/other": "Page not found",
    "/inward": { to: decoy.url },
  });
  const quote = "It has one writer: 数据库很小";
  const addresses = [...["real", "moved", "invented", "other", "inward"].map((path) => `${url}/${path}`), decoy.url];
  const { outputs, steps } = await rehearse(
    "auto-research",
    { question: "Is it enough?", own_sites: [url] },
    {
      angles: '["Limits?"]',
      dig: { findings: addresses.map((address) => ({ claim: "One writer.", quote, url: address })), unknown: "" },
      write: [`[No](${url}/invented)`, `[Yes](${url}/real), [twice](${url}/moved)`],
    },
  );
  expect(outputs.left_out?.split(", ").sort(), steps.confirm.error).toEqual(
    [
      `${url}/invented (HTTP 404)`,
      `${url}/other (the quote is not on the page)`,
      `${url}/inward (it is a private address)`,
      `${decoy.url} (it is a private address)`,
    ].sort(),
  );
  expect([steps.drafts.iterations, decoy.asked]).toEqual([2, []]);
});

test("a quote must have the page's order of words, and its numbers", async () => {
  const { url } = await site({
    "/page": `<p>The drug is <a href="/a/b">not safe</a> for children. It&rsquo;s been sold in 40 countries since the
      spring, and adults say that it works. Call 900 for more.</p>`,
    "/notes": { plain: "Version 2 is out" },
  });
  const quotes = {
    "/page#whole": "The drug is not safe for children.",
    "/page#retyped": "It's been sold in 40 countries ... and adults say that it works",
    "/notes": "Version 2 is out",
    "/page#shuffled": "Children say the drug works for adults",
    "/page#number": "It's been sold in 900 countries since the spring, and adults say that it works",
  };
  const findings = Object.entries(quotes).map(([path, quote]) => ({ claim: "So.", quote, url: url + path }));
  const { outputs, steps } = await rehearse(
    "auto-research",
    { question: "Is it safe?", own_sites: [url] },
    {
      angles: '["Safe?"]',
      dig: { findings, unknown: "" },
      write: [`[No](${url}/page), says www.invented.example`, `[No](${url}/page)`],
    },
  );
  expect(outputs.left_out).toBe(
    ["number", "shuffled"].map((name) => `${url}/page#${name} (the quote is not on the page)`).join(", "),
  );
  expect(steps.drafts.iterations).toBe(2);
});

test("ai-news-daily writes nothing from an invented address", async () => {
  const { url } = await site({});
  const story = { title: "News", summary: "It is out.", quote: "Out now", url: `${url}/story`, date: "2030-01-10" };
  const run = await rehearse(
    "ai-news-daily",
    { news_sources: [url] },
    { today: "2030-01-10", search: JSON.stringify([story]) },
  );
  expect([run.status, run.steps.article.status]).toEqual(["failed", "skipped"]);
  expect(run.reason).toContain(`No source could be confirmed: ${url}/story (HTTP 404)`);
});
