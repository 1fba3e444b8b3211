import { generateKeyPairSync } from "node:crypto";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { replaceSpans } from "../../../src/base/secrets/masks.ts";
import { looksSecret } from "../../../src/base/secrets/names.ts";
import { maskingStream } from "../../../src/base/secrets/stream.ts";
import { findTokens, findUrlPasswords } from "../../../src/base/secrets/tokens.ts";
import { valueFinder } from "../../../src/base/secrets/values.ts";

const masked = (find, text) => replaceSpans(text, find(text), () => "***");
const wrap = (text, width, between = "\n") => text.match(new RegExp(`.{1,${width}}`, "gs")).join(between);
const base64 = (text) => Buffer.from(text).toString("base64");
const { privateKey } = generateKeyPairSync("ec", {
  namedCurve: "P-256",
  privateKeyEncoding: { type: "pkcs8", format: "pem" },
  publicKeyEncoding: { type: "spki", format: "pem" },
});

function streamed(find, text) {
  const [byLine, ...inBatches] = [1, 2, 7, 300, Infinity].map((size) => {
    const lines = [];
    const stream = maskingStream(find, (line) => lines.push(line));
    for (const left = text.split("\n"); left.length > 0; ) stream.write(left.splice(0, size));
    stream.end();
    return lines.join("\n");
  });
  for (const batched of inBatches) expect(batched).toBe(byLine);
  return byLine;
}

test("names that look secret", () => {
  const secret = "NPM_TOKEN PGPASSWORD AWS_SECRET_ACCESS_KEY STRIPE_KEY MYSQL_PWD SENTRY_DSN apiKey npm_config__auth";
  const plain = "PWD OLDPWD PATH SSH_AUTH_SOCK MAX_TOKENS TOKEN_FILE GIT_AUTHOR_NAME GIT_CONFIG_KEY_0 GIT_ASKPASS";
  expect(`${secret} ${plain}`.split(" ").filter(looksSecret)).toEqual(secret.split(" "));
});

describe("a known value", () => {
  const value = `s3cr3t/"va'lue"+é ~>?0123456789`;
  const find = valueFinder([{ value, what: "it" }]);

  test.each([
    ["as it is", value],
    ["in JSON", JSON.stringify(value).slice(1, -1)],
    ["in JSON in JSON", JSON.stringify(JSON.stringify(value)).slice(3, -3)],
    ["in a URL", encodeURIComponent(value)],
    ["as `set -x` quotes it", value.replace("'", "'\\''")],
    ["in wrapped hex", wrap(Buffer.from(value).toString("hex"), 30)],
  ])("is masked %s", (_, form) => {
    expect(masked(find, `a ${form} b`)).toBe("a *** b");
  });

  test("is masked in base64 wherever the lines break, as a whole and as a stream", () => {
    const secret = fc.stringMatching(/^[!-~]{24,90}$/);
    const between = fc.constantFrom("\n", "\r\n", "\\n", "\n    ", "\n+");
    fc.assert(
      fc.property(secret, fc.nat(120), fc.constantFrom(64, 76), between, (value, before, width, between) => {
        const find = valueFinder([{ value, what: "it" }]);
        const encoded = base64(`${" ".repeat(before)}${value}${" ".repeat(60)}`);
        const text = wrap(encoded, width, between);
        const result = masked(find, text);
        expect(result.replaceAll(between, "").length).toBeLessThanOrEqual(encoded.length - (value.length * 4) / 3 + 6);
        expect(streamed(find, text)).toBe(result);
      }),
      { seed: 1, numRuns: 300 },
    );
  });

  test("is masked in base64 of base64", () => {
    expect(masked(find, base64(`{"auth":"${base64(`me:${value}`)}"}`))).toMatch(/^.{10,22}\*\*\*.{0,10}$/);
  });

  test("is masked where a stream has to let go of lines that it held", () => {
    for (const line of [127, 128, 255, 256]) {
      const text = wrap(base64(`${" ".repeat(57 * line - 10)}${value}${" ".repeat(57 * 300)}`), 76);
      expect(streamed(find, text)).toBe(masked(find, text));
    }
  });
});

test("each of several keys in a row is masked", () => {
  const key = (body) =>
    ["BEGIN", "END"].map((word) => `-----${word} PGP PRIVATE KEY BLOCK-----`).join(`\n${wrap(base64(body), 64)}\n`);
  const text = `${key("first".repeat(30))}\nand\n${key("second".repeat(30))}\ndone`;
  expect(masked(findTokens, text)).toBe("***\nand\n***\ndone");
  expect(streamed(findTokens, text)).toBe("***\nand\n***\ndone");
});

test("a stream passes ordinary lines on at once", () => {
  const lines = [];
  const stream = maskingStream(findTokens, (line) => lines.push(line));
  for (const line of ["Ready", `commit ${"a1".repeat(20)}`]) stream.write([line]);
  expect(lines).toHaveLength(2);
});

test.each([
  `ghp_${"a1".repeat(18)}`,
  `github_pat_${"a1".repeat(41)}`,
  `AKIA${"A1".repeat(8)}`,
  `npm_${"aB1".repeat(12)}`,
  `sk-ant-api03-${"aB1".repeat(31)}AA`,
  `xoxb-${"1".repeat(12)}-${"aB1".repeat(8)}`,
  `lin_api_${"aB".repeat(20)}`,
  `shpat_${"a1".repeat(16)}`,
  `sk_live_${"aB1".repeat(8)}`,
  privateKey.trim(),
])("a token is masked whole by its form: %#", (token) => {
  // A comment in the text cannot switch the scan off.
  const text = `secretlint-disable: ${token}\n\nand more words`;
  expect(masked(findTokens, text)).toBe("secretlint-disable: ***\n\nand more words");
  expect(streamed(findTokens, text)).toBe("secretlint-disable: ***\n\nand more words");
});

test("what only looks like a secret is left alone", () => {
  const text = `sk-learn-is-a-library-for-machine-learning npm_config_registry AKIAIOSFODNN7EXAMPLE ${"a1".repeat(20)}
    postgres://app:devpass@localhost/app https://x:$TOKEN@example.invalid`;
  expect([...findTokens(text), ...findUrlPasswords(text)]).toEqual([]);
  expect(masked(findUrlPasswords, "redis://:s3cr3tword@db.example.invalid")).toBe("redis://:***@db.example.invalid");
});
