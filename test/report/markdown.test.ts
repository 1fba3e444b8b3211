import fc from "fast-check";
import { micromark } from "micromark";
import { gfm, gfmHtml } from "micromark-extension-gfm";
import { describe, expect, test } from "vitest";
import {
  clip,
  code,
  details,
  fence,
  fitComment,
  fitSummary,
  inline,
  markdownTable,
  prose,
} from "../../src/base/text/markdown.js";

/** An independent parser of GitHub's Markdown, with raw HTML let through so that any would show. */
const html = (markdown) =>
  micromark(markdown, { allowDangerousHtml: true, extensions: [gfm()], htmlExtensions: [gfmHtml()] });
const visible = (markup) => markup.replaceAll("\u200b", "");

const PIECES = [
  ..."@bob @ bob <evil> </details> <!-- --> ![a](u) &#64; &commat; ` ``` ```` ~~~ \\ | * _ [ ] ( ) - > # 1. : ! < 中".split(
    " ",
  ),
  ...[
    "<!-- baton:check -->",
    "/baton approve",
    "/fix",
    "[a]: u",
    "\n",
    "\n",
    "\n\n",
    "\r",
    " ",
    "    ",
    "\t",
    "\u001b[m",
  ],
];
const hostile = fc.array(fc.constantFrom(...PIECES), { maxLength: 14, size: "max" }).map((parts) => parts.join(""));

test.each([
  ["inline", inline],
  ["code", code],
  ["fence", (text) => fence(text, text)],
  ["prose", prose],
  ["a table", (text) => markdownTable(["a", "b"], [[code(text), inline(text)]])],
  ["a title", (text) => details(text, "body").replace(/<\/details>$/, "")],
])("%s makes any text inert", (_, render) => {
  const check = (text) => {
    const markdown = `${render(text)}\n\nours`;
    expect(markdown).not.toMatch(/<!--\s*baton|^\s*\/(baton|fix)(?!\S)/m);
    const markup = html(markdown);
    expect(markup).not.toMatch(/<evil|<\/details|<img|<!--/);
    expect(markup.replace(/<code.*?<\/code>/gs, "")).not.toMatch(/(?<![a-z\d])@bob/);
    expect(markup).toMatch(/<p>ours<\/p>$/);
  };
  fc.assert(fc.property(hostile, check), { seed: 20, numRuns: 400 });
});

test("text still reads as it was written", () => {
  expect(visible(html(inline("1. *a* <b> @c\n[d](e) &amp; \\")))).toBe(
    "<p>1. *a* &lt;b&gt; @c [d](e) &amp;amp; \\</p>",
  );
  expect(html(code("`a` b"))).toBe("<p><code>`a` b</code></p>");
  expect(visible(html(markdownTable(["h"], [[code("a \\| b | c")]])))).toContain("<td><code>a \\| b | c</code></td>");
});

test("prose keeps formatting, and leaves code and addresses as they are", () => {
  const markdown = "## Found\n\n- **a** for me@example.com\n\n```ts\n@Input() a: Array<string>;\n/usr/bin/env\n```";
  expect(prose(markdown)).toBe(markdown);
  expect(prose("~~~\nnever closed")).toBe("```\nnever closed\n```");
});

describe("limits", () => {
  test("clip keeps both ends, in whole characters", () => {
    expect(clip("😀".repeat(10), 6)).toBe("😀\n… 16 characters left out …\n😀");
  });

  test("a comment that fits is left alone", () => {
    expect(fitComment("a".repeat(65_000))).toHaveLength(65_000);
  });

  test("a cut closes the fence and the section that it falls in", () => {
    const cut = fitComment(details("Log", fence("@bob ``` line\n".repeat(9000))));
    expect(cut.length).toBeLessThanOrEqual(65_000);
    expect(cut.length).toBeGreaterThan(64_900);
    expect(cut).toMatch(/line\n````\n\n<\/details>\n\n_Cut to fit GitHub's size limit._$/);
  });

  test("half a code span exposes nothing", () => {
    const cut = fitComment(code("@bob <evil> ".repeat(9000)));
    expect(visible(cut)).toContain("@bob");
    expect(cut).not.toMatch(/@bob|<evil/);
  });

  test("a summary is measured in bytes", () => {
    const size = Buffer.byteLength(fitSummary("中文中文中文\n".repeat(100_000)));
    expect(size).toBeLessThan(1024 * 1024);
    expect(size).toBeGreaterThan(1_040_000);
  });
});
