import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readStructured } from "../../../src/runtime/steps/structured.js";

const fence = (text, language = "") => `\`\`\`${language}\n${text}\n\`\`\``;

describe("a JSON Schema", () => {
  const schema = {
    type: "object",
    required: ["kind"],
    additionalProperties: false,
    properties: { kind: { enum: ["bug", "idea"] } },
  };

  test.each(
    Object.entries({
      bare: '{"kind": "bug"}',
      fenced: `Here it is:\n${fence('{"kind": "bug"}', "json")}\nAnything else?`,
      "fenced, with Windows line ends": fence('{"kind": "bug"}', "json").replaceAll("\n", "\r\n"),
      YAML: "kind: bug",
      "fenced YAML": fence("kind: bug", "yaml"),
      "inside a sentence": 'I think {"kind": "bug"} fits.',
      "before a verdict": '{"kind": "bug"}\nAPPROVED',
      "before a log": `${fence('{"kind": "bug"}')}\nThe log:\n${fence("error: disk full")}`,
      "before a quoted file": `${fence('{"kind": "bug"}')}\nFrom:\n${fence("[package]\nname = 1", "toml")}`,
      "beside a mention of other JSON": `It sends {"a": 1}.\n${fence('{"kind": "bug"}')}`,
      "given twice": `{"kind": "bug"}\n${fence('{"kind": "bug"}')}`,
      "fenced on one line": '```json{"kind": "bug"}```',
      "with a last comma": '{"kind": "bug",}',
      "as YAML in braces": "{kind: bug}",
      "after a draft": `${fence('{"kind": "idea"}')}\nOn second thoughts:\n${fence('{"kind": "bug"}')}`,
    }),
  )("the answer is found: %s", async (_, answer) => {
    expect(await readStructured(answer, schema)).toEqual({ data: { kind: "bug" } });
  });

  test.each([
    ['{"kind": "rant"}', '/kind must be equal to one of the allowed values (["bug","idea"])'],
    [`${fence('{"kind": "bug"}')}\nOn second thoughts:\n${fence('{"kind": "rant"}')}`, "/kind must be equal"],
    [`${fence('{"kind": "bug"}')}\nOn second thoughts:\n${fence('{"kind": "idea",,')}`, "not valid JSON"],
    [`${fence('{"kind": "bug"}')}\nOn second thoughts:\n{"kind": "idea"}`, "several values"],
    [`${fence('{"kind": "bug"}')}\nOn second thoughts, {"kind": "idea"}.`, "several values"],
    [`${fence('{"kind": "bug"}')}\nOn second thoughts:\n{"kind": "rant"}`, "/kind must be equal"],
    [`${fence('{"kind": "bug"}')}\nOn second thoughts:\n\`\`\`json\n{"kind": "id`, "not valid JSON"],
    [`${fence("kind: bug", "yaml")}\nOn second thoughts:\n${fence("kind: rant", "yaml")}`, "/kind must be equal"],
    ['{"kind": "bug", "size": 1}', 'must NOT have additional properties ("size")'],
    ["{}", "must have required property 'kind'"],
    ["I would rather not.", "not valid JSON"],
    ['{"kind": "bu', "not valid JSON"],
    ["", "not valid JSON"],
    ["&a [*a]", "not valid JSON"],
  ])("%j is refused", async (answer, fault) => {
    expect((await readStructured(answer, schema)).fault).toContain(fault);
  });

  test.each([
    [{ $schema: "http://json-schema.org/draft-07/schema#", items: [{ type: "string" }] }, "[1]"],
    [{ $schema: "https://json-schema.org/draft/2020-12/schema", prefixItems: [{ type: "string" }] }, "[1]"],
    [{ $async: true, type: "string" }, "1"],
    [{ required: ["constructor"] }, "{}"],
  ])("%j does not let %s through", async (other, answer) => {
    expect(await readStructured(answer, other)).toHaveProperty("fault");
  });

  test.each([
    "I could not read the repository.\n- [ ] grant access",
    "I cannot tell, see [1].",
    "It returns string[] here.",
    'It fails at row["id"].',
    "Error: no access",
    `It failed:\n${fence("Error: no access")}`,
    fence('["a", "b", ...]'),
    fence('{"safe": false /* drops a table */}'),
    fence('{"size": 1, // lines\n "safe": false}'),
    "{'owner': None}",
  ])("%j is no value, however little the schema asks", async (answer) => {
    for (const loose of [undefined, {}, { properties: { safe: {} } }])
      expect(await readStructured(answer, loose)).toHaveProperty("fault");
  });

  test.each([
    ["Nothing was found: []", []],
    ["The lines are:\n  [1, 2]\nThat is all.", [1, 2]],
    [`{"safe": false}\nThe log:\n${fence("error: disk full")}`, { safe: false }],
    [fence("safe: false", "yaml"), { safe: false }],
    [fence("false", "json"), false],
  ])("with no schema, %j gives %j", async (answer, data) => {
    expect(await readStructured(answer, undefined)).toEqual({ data });
  });

  test("a wrong schema is the workflow's fault", async () => {
    await expect(readStructured("{}", { type: "thing" })).rejects.toThrow("output.schema is not a valid JSON Schema");
  });

  test("with no schema, prose that happens to be YAML is not taken for data", async () => {
    expect(await readStructured("Sorry: I cannot", undefined)).toHaveProperty("fault");
    expect(await readStructured("a: 1\nb: 2", undefined)).toEqual({ data: { a: 1, b: 2 } });
    expect(await readStructured("null", undefined)).toEqual({ data: null });
  });
});

describe("a review", () => {
  const issue = { issue_id: "r-1", page_or_module: "login", severity: "blocker", suggested_fix: "Check the password" };
  const json = JSON.stringify(issue);
  const yaml = "issue_id: r-1\npage_or_module: login\nseverity: Blocker  # worst\nsuggested_fix: Check the password";
  const yamlList = `- ${yaml.replaceAll("\n", "\n  ")}`;

  test.each([
    `[${json}]`,
    json,
    `{"issues": [${json}]}`,
    yaml,
    yamlList,
    `issues:\n${yamlList}`,
    `I found one problem.\n\n${yamlList}\n\nThat is all.`,
    `[${json}]\nAPPROVED`,
    `See:\n${fence("if (user) return;", "js")}\n${fence(`[${json}]`, "json")}`,
    `${fence(`[${json}]`)}\nOnce it is fixed I would say:\n${fence("[]")}`,
  ])("%j holds one blocker", async (answer) => {
    const filled = { ...issue, tags: [], blocker: true, owner_role: "", source_reviewers: [] };
    expect(await readStructured(answer, "review")).toEqual({ data: [filled], blockers: 1 });
  });

  test("issues in blocks or documents of their own are all read", async () => {
    expect((await readStructured(`${fence(yaml)}\n${fence(yaml)}`, "review")).blockers).toBe(2);
    expect((await readStructured(`${yaml}\n---\n${yaml}`, "review")).blockers).toBe(2);
  });

  test("a range in `line` keeps its end, which a suggestion replaces too", async () => {
    const { data } = await readStructured(JSON.stringify([{ ...issue, line: "10-12", suggestion: "x" }]), "review");
    expect(data).toMatchObject([{ line: 10, end_line: 12 }]);
  });

  test("`blocker: true` blocks whatever the severity", async () => {
    expect(
      (await readStructured(JSON.stringify([{ ...issue, severity: "low", blocker: true }]), "review")).blockers,
    ).toBe(1);
  });

  test.each([
    "[]",
    '{"issues": []}',
    "issues: []",
    fence("[]", "json"),
    "All good.\n[]",
    "Rejected input is now logged.\n[]",
    "APPROVED",
    "Fine.\n\n**APPROVED**",
  ])("%j lists nothing", async (answer) =>
    expect(await readStructured(answer, "review")).toEqual({ data: [], blockers: 0 }),
  );

  test.each([
    "",
    "null",
    "{}",
    "LGTM?",
    "NOT APPROVED",
    "If fixed: APPROVED",
    "[]\nNOT APPROVED",
    "Not approved: I could not read the diff.\n[]",
    "[]\n**Verdict:** Request changes",
    `\`\`\`[${json}]\`\`\`\nAPPROVED`,
    "The array [] is never filled.",
    '{"error": "rate limited"}',
    '{"issues": [], "error": "could not read the diff"}',
    '["looks bad"]',
    `[${json.slice(0, -10)}`,
    `${fence("[]")}\n\`\`\`json\n[${json.slice(0, -10)}`,
    "APPROVED\n**Severity**: high, the login is broken",
    JSON.stringify([{ ...issue, severity: "catastrophic" }]),
    JSON.stringify([{ ...issue, blocker: "maybe" }]),
    JSON.stringify([{ severity: "low" }]),
  ])("%j is unreadable", async (answer) => {
    expect(await readStructured(answer, "review")).toHaveProperty("fault");
  });

  test("no part of an answer that lists a blocker reads as a clean review", async () => {
    const answers = fc.constantFrom(
      fence(JSON.stringify([{ tags: [], ...issue }], null, 1)),
      yamlList,
      `Notes.\n[${json}]`,
    );
    const cutShort = fc.asyncProperty(answers, fc.nat(200), async (answer, length) => {
      expect((await readStructured(answer.slice(0, length), "review")).blockers).not.toBe(0);
    });
    await fc.assert(cutShort, { seed: 1, numRuns: 300 });
  });
});
