import { expect, test } from "vitest";
import { writeJson } from "../../../src/base/json.js";
import { parseDataFile } from "../../../src/workflow/language/data-file.js";
import { parseDuration } from "../../../src/workflow/language/duration.js";
import { bindInputs } from "../../../src/workflow/language/inputs.js";
import { DEFAULT_SETTINGS, parseSettings } from "../../../src/workflow/language/settings.js";
import { suggest } from "../../../src/workflow/language/suggest.js";
import { withSteps, workflowOf } from "./support.js";

const taking = (inputs) => workflowOf(withSteps(["id: a, command: x"], `inputs: ${inputs}`));

test.each([
  ["string", 3, "3"],
  ["string", "", ""],
  ["number", " 1_000.5 ", 1000.5],
  ["boolean", "Yes", true],
  ["boolean", false, false],
  ["json", '{"a": 1}', { a: 1 }],
  ["json", "word", "word"],
  ["list", "a, b", ["a", "b"]],
  ["list", "a, b\nc\n", ["a, b", "c"]],
  ["list", '["a,b", 1]', ["a,b", 1]],
])("a %s input reads %j as %j", (type, given, value) => {
  expect(bindInputs(taking(`{name: x, type: ${type}}`), { x: given })).toEqual({ x: value });
});

test.each([
  ["{name: x, type: number}", { x: "1,000" }, /"x" must be a number/],
  ["{name: x, type: number}", { x: "" }, /needs the input "x"/],
  ["{name: x, type: boolean}", { x: "maybe" }, /true or false/],
  ["{name: x, type: json}", { x: "{a: 1" }, /must be JSON/],
  ["{name: x, options: [eu, us]}", { x: "uk" }, /one of eu, us/],
  ["[constructor, b]", {}, /needs the inputs "constructor", "b"/],
  ["[topic]", { topc: "a" }, /no input "topc"/],
])("%s refuses %j", (inputs, given, message) => expect(() => bindInputs(taking(inputs), given)).toThrow(message));

test("a given value beats baton.yaml's default, which beats the workflow's", () => {
  const workflow = taking(
    "[{name: a, default: w}, {name: b, default: w}, {name: c, default: w}, {name: d, required: no}]",
  );
  expect(bindInputs(workflow, { a: "g" }, { a: "s", b: "s", other: "s" })).toEqual({ a: "g", b: "s", c: "w", d: null });
});

test.each([
  ["90", 90],
  ["1h 30m", 5400],
  ["2 Days", 172_800],
  ["250ms", 0.25],
  ["1h30", undefined],
  ["5 months", undefined],
  ["", undefined],
])("the duration %j is %j", (text, seconds) => expect(parseDuration(text)).toBe(seconds));

test.each([
  ["Depends-On", "depends_on"],
  ["tpye", "type"],
  ["ok", undefined],
  ["banana", undefined],
])("%s suggests %s", (word, near) => expect(suggest(word, ["id", "type", "depends_on"])).toBe(near));

test("a data file keeps odd names and long ids, and names the place of a mistake", () => {
  const value = parseDataFile("a.json", '\uFEFF{\r\n\t"__proto__": [1.5, null],\r\n\t"id": 12345678901234567890\r\n}');
  expect(writeJson(value)).toBe('{"__proto__":[1.5,null],"id":12345678901234567890}');
  expect(parseDataFile("a.yaml", "# nothing\n")).toBe(null);
  expect(() => parseDataFile("a.yaml", "a: 1\na: 2")).toThrow(/^a.yaml:2:1: "a" is already set/);
});

test("baton.yaml is read over its defaults", () => {
  expect(parseSettings("# nothing yet\n")).toEqual(DEFAULT_SETTINGS);
  const settings = parseSettings(`backend: local
backends:
  local: {type: OpenAI, base_url: "http://localhost:1/v1", api_key_env: KEY, price: {input: 1, output: "2.5"}}
  claude: {args: --verbose}
resources: {max_time: 2h}
inputs: {python: 3.10, jobs: 2}
webhooks: {team: {url_env: HOOK}}
github: {approvals: comment, setup: {uses: actions/setup-node@v6, with: {node-version: 20.10}}}
`);
  expect(settings).toEqual({
    ...DEFAULT_SETTINGS,
    backend: "local",
    backends: {
      local: {
        type: "openai",
        baseUrl: "http://localhost:1/v1",
        apiKeyEnv: "KEY",
        price: { input: 1, output: 2.5 },
        args: [],
        env: {},
        projectHooks: false,
      },
      claude: { type: "claude", args: ["--verbose"], env: {}, projectHooks: false },
    },
    resources: { seconds: 7200 },
    inputs: { python: "3.10", jobs: 2 },
    webhooks: { team: { urlEnv: "HOOK", format: "json" } },
    github: {
      ...DEFAULT_SETTINGS.github,
      approvals: "comment",
      setup: [{ uses: "actions/setup-node@v6", with: { "node-version": "20.10" } }],
    },
  });
});

test.each([
  ["github: {aprovals: comment}", /^baton.yaml:1:10: "aprovals" is not a key/],
  ["backends: {a: {type: command}}", /needs "command"/],
  ["backends: {a: {model: m}}", /needs "type"/],
  ["agents: {a: {backend: constructor}}", /no back end is named/],
])("baton.yaml refuses %s", (text, message) => expect(() => parseSettings(text)).toThrow(message));
