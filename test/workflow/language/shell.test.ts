import { execFileSync } from "node:child_process";
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { bindCommand } from "../../../src/workflow/language/shell/bind.js";
import { cleanEnvironment, scratchDir, scratchRepo } from "../../support/scratch.js";

const VALUE = `it's "a"  $(touch ran) \`touch ran\` a[$(touch ran)] $HOME\nEOF\n* ? [a-z] {a,b} {{x}} \\n \\ & | ; %s 中文 )}`;

function bind(source) {
  const spans = [...source.matchAll(/(?<![\\$])\{\{(\w+)\}\}/g)].map((match) => ({
    start: match.index,
    end: match.index + match[0].length,
    reference: { kind: "input", name: match[1], path: [] },
  }));
  return bindCommand(source, spans);
}

/** Runs many commands in one bash, and gives what each printed. */
function outputsOf(sources, value = VALUE) {
  const scripts = sources.map((source) => {
    const { command, problems } = bind(source);
    expect(problems, source).toEqual([]);
    expect(command.script.split("\n")).toHaveLength(source.split("\n").length);
    return `${command.script}\nprintf '\\0'\n`;
  });
  const cwd = scratchDir();
  writeFileSync(join(cwd, "all.sh"), `BATON_VALUE_0=$1; shift\nshow() { printf '<%s>' "$@"; }\n${scripts.join("")}`);
  const options = { cwd, env: cleanEnvironment(), encoding: "utf8", maxBuffer: 1 << 26 };
  const printed = execFileSync("bash", ["-eo", "pipefail", "all.sh", value], options);
  expect(readdirSync(cwd)).toEqual(["all.sh"]);
  return printed.split("\0").slice(0, -1);
}

/** `V` stands for the value in what each prints. */
const POSITIONS = [
  ["show {{v}} a{{v}}b {{v}}{{v}}", "<V><aVb><VV>"],
  [`show "{{v}}" "a {{v}}b" $"{{v}}"`, "<V><a Vb><V>"],
  [`show '{{v}}' 'a "{{v}}" $b\\'`, '<V><a "V" $b\\>'],
  [String.raw`show $'a\'{{v}}\t'`, "<a'V\t>"],
  [String.raw`show "it's \" {{v}}" \'{{v}} "$'{{v}}'"`, `<it's " V><'V><$'V'>`],
  [`cat <<EOF\n'{{v}}' "{{v}}" # {{v}}\nEOF`, `'V' "V" # V\n`],
  ["cat <<-END\n\t{{v}}\n\tEND\nshow {{v}}", "V\n<V>"],
  ["cat <<A; cat <<'B'; show {{v}}\n{{v}}\nA\nit's\nB\nshow '{{v}}'", "V\nit's\n<V><V>"],
  ["cat <<A\na\\\nA\n'{{v}}\nA", "aA\n'V\n"],
  ["cat <<A\n$(show '{{v}}') `show {{v}}` ${none:-{{v}}}\nA", "<V> <V> V\n"],
  ["cat <<< {{v}}; cat < <(show {{v}})", "V\n<V>"],
  [`show "$(show {{v}} "{{v}}" ')' '{{v}}')"`, "<<V><V><)><V>>"],
  ['show "`show {{v}} \\"{{v}}\\" \'{{v}}\'`"', "<<V><V><V>>"],
  ['a=`b=\\`show {{v}}\\`; show "$b" {{v}}`; show "$a"', "<<<V>><V>>"],
  [`show \${none:-{{v}}} "\${none:-{{v}}}" \${none:-'{{v}}'} "\${none:-"{{v}}"}"`, "<V><V><V><V>"],
  [`show "\${none:-'{{v}}'}"`, "<'V'>"],
  [`a={{v}}end; show "\${a#{{v}}}" "\${a#'{{v}}'}" "\${a/end/{{v}}}"`, "<end><end><VV>"],
  ["case {{v}} in (no|'{{v}}') show yes;; *) show no;; esac", "<yes>"],
  [`show "$(case a in (a) show {{v}};; esac; show {{v}}) {{v}}"`, "<<V><V> V>"],
  ["show a # it's {{v}}\nshow {{v}} a#'{{v}}' $# {{v}}", "<a><V><a#V><0><V>"],
  ["a={{v}}; [[ $a == {{v}} && $a =~ ^({{v}}|#)$ && other != {{v}} ]] && show {{v}}", "<V>"],
  ["a=({{v}} # it's\n [1]='{{v}}'); show \"${a[@]}\"", "<V><V>"],
  ['f() { local l={{v}}; export e={{v}}; show "$l" "$e"; }; f', "<V><V>"],
  ['for a in {{v}} b; do show "$a"; done', "<V><b>"],
  ["show $((1 << 2)) {{v}}; ((n = 1 << 2))\nshow '{{v}}'", "<4><V><V>"],
  [`bash -c 'printf "<%s>" "$1"' bash {{v}}`, "<V>"],
  ['printf -v a %s {{v}}; show "$a" \\\n  {{v}}', "<V><V>"],
  ["show \\{{v}} '\\{{v}}' '{{.Names}}' '${{v}}'", "<{{v}}><{{v}}><{{.Names}}><${{v}}>"],
];

describe("a value reaches bash as one piece of text", () => {
  test.each([VALUE, "", "-n", "*"])("in every position: %j", (value) => {
    const expected = POSITIONS.map(([, printed]) => printed.replaceAll("V", () => value));
    const sources = POSITIONS.map(([source]) => source);
    // An empty pattern is special to bash itself.
    const compared = (outputs) => outputs.filter((_, index) => value !== "" || !sources[index].includes("=~"));
    expect(compared(outputsOf(sources, value))).toEqual(compared(expected));
  });

  test("from an input, through a real run", async () => {
    const command = [`show() { printf '<%s>' "$@"; }`, ...POSITIONS.map(([source]) => source)].join("\n");
    const workflow = { name: "show", inputs: [{ name: "v" }], steps: [{ id: "all", command }] };
    const repo = scratchRepo({ "workflows/show.yaml": JSON.stringify(workflow) });
    const { json } = await repo.baton("run", "show", JSON.stringify({ v: VALUE }), "--json");
    expect(json.steps.all.output).toBe(POSITIONS.map(([, printed]) => printed.replaceAll("V", () => VALUE)).join(""));
    expect(repo.has("ran")).toBe(false);
  });

  test("as a pattern, it matches only itself", () => {
    const sources = ["case a in {{v}}) show yes;; *) show no;; esac", "[[ a == {{v}} || a =~ .{{v}} ]] || show no"];
    expect(outputsOf(sources, "*")).toEqual(["<no>", "<no>"]);
  });

  test("in generated scripts", () => {
    let documents = 0;
    const pair = (source, text) => ({ source, text });
    const fixed = (...pairs) => fc.constantFrom(...pairs.map(([source, text = source]) => pair(source, text)));
    const joined = (piece) =>
      fc
        .array(piece, { minLength: 1, maxLength: 3 })
        .map((all) => pair(all.map(({ source }) => source).join(""), all.map(({ text }) => text).join("")));
    const wrap = (piece, before, after) => piece.map(({ source, text }) => pair(before + source + after, text));
    const value = fixed(["{{v}}", VALUE]);
    const ticked = ({ source, text }) => pair(`\`${source.replace(/[\\`$]/g, "\\$&")}\``, text);
    const { command } = fc.letrec((tie) => {
      const either = (...choices) => fc.oneof({ maxDepth: 4, depthIdentifier: "script" }, ...choices);
      const captured = fc.oneof(wrap(tie("command"), "$( ", "\n)"), tie("command").map(ticked));
      return {
        quoted: joined(
          either(value, fixed(["'"], [" # "], [")"], ["\\$a", "$a"], ["\\`", "`"], ["\\\\.", "\\."]), captured),
        ),
        word: joined(
          either(
            value,
            fixed(["a#"], ["\\'", "'"], ['\\"', '"'], ["\\)", ")"], ["$((1<<2))", "4"]),
            wrap(joined(fc.oneof(value, fixed(['"'], ["$("], ["`"], ["\\ "], ["}"]))), "'", "'"),
            wrap(joined(fc.oneof(value, fixed(["\\'", "'"], ['"'], ["\\\\.", "\\."]))), "$'", "'"),
            wrap(tie("quoted"), '"', '"'),
            wrap(tie("word"), "${none:-", "}"),
            wrap(wrap(tie("quoted"), '"', '"'), '"${none:-', '}"'),
          ),
        ),
        command: either(
          tie("word").map(({ source, text }) => pair(`show ${source}`, `<${text}>`)),
          wrap(tie("command"), "# it's {{v}} \"\n", ""),
          wrap(tie("command"), "if [[ {{v}} == '{{v}}' ]]; then ", "\nfi"),
          wrap(tie("command"), "case {{v}} in (no) ;; (a|{{v}}) ", "\n;; esac"),
          wrap(tie("command"), "( ", "\n)"),
          tie("quoted").map(({ source, text }) => {
            const end = `END${documents++}_`;
            return pair(`{ IFS= read -rd '' a <<${end} || show "$a"\n${source}.\n${end}\n}`, `<${text}.\n>`);
          }),
        ),
      };
    });
    const cases = fc.sample(command, { seed: 20, numRuns: 600 });
    const outputs = outputsOf(cases.map(({ source }) => source));
    for (const [index, { source, text }] of cases.entries()) expect(outputs[index], source).toBe(text);
  });
});

const REFUSED = {
  "in arithmetic": [
    "echo $(( {{v}} + 1 ))",
    'echo "$(( (1) + "{{v}}" ))"',
    "echo $[{{v}}]",
    "(( {{v}} > 1 ))",
    "if (({{v}})); then :; fi",
    "for ((i = 0; i < {{v}}; i++)); do :; done",
    "echo $(( $(echo {{v}}) ))",
    "echo ${a:{{v}}}",
    'echo "${a[@]:0:{{v}}}"',
    "let n={{v}}",
    "a=1 builtin let 'n={{v}}'",
    "declare -i n={{v}}",
    "f() { n+={{v}}; }; typeset -xi n",
    "local -i n; read n <<< {{v}}",
    "declare -i n; printf -v n %s {{v}}",
    "declare -i n; for n in {{v}}; do :; done",
    "RANDOM={{v}}",
    "cat <<EOF\n$(({{v}}))\nEOF",
    "echo `echo $(({{v}}))`",
    `echo "\${a:-'$(({{v}}))'}"`,
    "case a in a) let {{v}};; esac",
  ],
  "compared as a number": [
    "[[ {{v}} -gt 1 ]]",
    '[[ a == b || (1 -eq "{{v}}") ]]',
    "while ! [[\n{{v}} -le 1 ]]; do :; done",
  ],
  "array subscript": ["echo ${a[{{v}}]}", "a[1 + {{v}}]=b", "a=([{{v}}]=b)", "declare a[{{v}}]=b", "echo ${#a[{{v}}]}"],
  "name of a variable": [
    "echo ${!{{v}}}",
    "read -r {{v}}",
    "read -ra {{v}}",
    "unset {{v}}",
    "export {{v}}",
    "local -n ref={{v}}",
    "printf -v {{v}} a",
    "printf {{v}} a",
    "[[ -v {{v}} ]]",
    "test -v {{v}}",
    "for {{v}} in a; do :; done",
  ],
  "source of an array": ["declare -a list={{v}}", "list=(); declare list={{v}}", 'local -a list="({{v}})"'],
  "run as shell code": [
    "eval {{v}}",
    "\\eval 'echo {{v}}'",
    "2>/dev/null command eval {{v}}",
    "!(eval {{v}})",
    "function f { eval {{v}}; }",
    "f() { eval {{v}}; }",
    "bash -c {{v}}",
    `/bin/sh -ec "echo '{{v}}'"`,
    "bash -o pipefail -c -- {{v}}",
    "sudo -u app env A=b bash -lc 'echo {{v}}'",
    "docker run --rm node sh -c 'echo {{v}}'",
    "find . -exec sh -c 'echo {{v}}' \\;",
    "su app -c {{v}}",
    "bash <<EOF\necho {{v}}\nEOF",
    "cat <<EOF | bash\necho {{v}}\nEOF",
    "echo {{v}} |\n  sh",
    "bash -s a <<< {{v}}",
    "source <(echo {{v}})",
  ],
  "runs as code later": ["trap 'rm {{v}}' EXIT", "alias a={{v}}", "PS4={{v}}", "mapfile -C {{v}} a"],
  "remote shell": ["ssh -i key host deploy {{v}}", "ssh host <<EOF\necho {{v}}\nEOF"],
  "a second time": ["echo a >&{{v}}"],
  "quoted here-document": ["cat <<'EOF'\n{{v}}\nEOF", 'cat <<"A"\n{{v}}\nA', "cat <<-\\A\n\t{{v}}\n\tA"],
  delimiter: ["cat <<{{v}}\na\n"],
  "never closed": ["echo '{{v}}", 'echo "{{v}}', "echo $(echo {{v}}", "echo `echo {{v}}", "echo ${a:-{{v}}"],
  "too deeply": [`${"$(a ".repeat(5000)}{{v}}`, `${"( ".repeat(5000)}{{v}}`, `${'"${a:-'.repeat(5000)}{{v}}`],
};

describe("where a value would not stay text", () => {
  test.each(Object.entries(REFUSED))("refuses one that is %s", (reason, sources) => {
    for (const source of sources) {
      const start = source.indexOf("{{v}}");
      const [problem, ...others] = bind(source).problems;
      expect.soft(problem, source).toMatchObject({ start, end: start + 5, message: expect.stringContaining(reason) });
      expect.soft([problem?.severity, others], source).toEqual([undefined, []]);
    }
  });

  test.each([
    `python3 -c "print('{{v}}')"`,
    "node -e 'console.log({{v}})'",
    "python3 - <<EOF\nprint('{{v}}')\nEOF",
    "awk -F , '/{{v}}/' file",
    "printf 'Hello {{v}}\\n'",
  ])("warns of %j", (source) => {
    expect(bind(source).problems).toMatchObject([{ severity: "warning", code: "value-in-program" }]);
  });

  test.each([
    "[ {{v}} -gt 1 ] && test {{v}} -eq 2",
    "[[ {{v}} == a && $n -gt 1 ]]",
    "n=$(printf %d {{v}}); echo $((n + 1)) {{v}}",
    "echo eval let bash -c {{v}}",
    "bash script.sh -c {{v}} <<< {{v}}",
    "curl -fsS {{v}} | sh -s -- {{v}}",
    "node -e 'console.log(process.argv[1])' {{v}}",
    "awk -v a={{v}} '{ print a }' {{v}}",
    "declare -a list=({{v}}); mapfile -t lines <<< {{v}}",
    "read -p {{v}} answer < {{v}} > {{v}} 2>&1",
    "file={{v}}; trap 'rm \"$file\"' EXIT",
    'arg=$(printf %q {{v}}); ssh -p {{v}} {{v}} "deploy $arg"',
    "echo \"$(case a in a) echo {{v}};; b|c) echo ')';; esac)\" ${a:?{{v}}} ${a:+{{v}}} @(a|{{v}})",
    "{{v}} --version",
    'git push -u origin fix/{{v}}\ngh pr create --title "fix: {{v}}" --reviewer <reviewer>\n',
  ])("accepts %j", (source) => {
    expect(bind(source).problems).toEqual([]);
  });

  test("the ways out for numbers accept only numbers", () => {
    const sources = ["[ {{v}} -gt 1 ] 2>&- || show no", "n=$(printf %d {{v}} 2>&-) || show no"];
    expect(outputsOf(sources, "a[$(touch ran)]")).toEqual(["<no>", "<no>"]);
  });
});

test("a reference is one value however often it is used, and none in a comment", () => {
  expect(bind("echo {{a}} '{{b}}' \"{{a}}\" # {{c}}").command).toMatchObject({
    script: `echo "\${BATON_VALUE_0}" ''"\${BATON_VALUE_1}"'' "\${BATON_VALUE_0}" # {{c}}`,
    values: [{ name: "a" }, { name: "b" }],
  });
});

test("any text is scanned to its end, with each reference bound or refused", () => {
  const pieces = "{{v}} ' \" ` \\ $ $( (( ( ) ${ } [ ] [[ ]] << <<- A # ; ;; | & < > = =~ a=( a[ case in esac for ! @(";
  const piece = fc.constantFrom(...pieces.split(" "), " ", " ", "\n", "{{v}}");
  const check = (parts) => {
    const { problems } = bind(parts.join(""));
    expect(problems.filter(({ message }) => message.includes("too deeply"))).toEqual([]);
  };
  fc.assert(fc.property(fc.array(piece, { maxLength: 25, size: "max" }), check), { seed: 20, numRuns: 5000 });
});
