name: auto-data
version: "1.0"
description: Profile a table, answer a question about it with computed figures, and write a report with a chart
tags: [task, data, csv, excel, analysis, chart, 数据, 分析, 报表, 图表]
trigger:
  command: [/data, /数据分析]

inputs:
  - name: question
    description: What to find out. It may name the file
    default: What are the main patterns in this data, and what looks wrong?
  - name: data_file
    description: A CSV, TSV, JSON, Excel or other data file. Unset, it is the file that the question names
    required: false
  - {name: output_dir, description: Where to save the report, default: baton-output}

# Data files are often not committed, and a worktree would lack them.
workspace: checkout
resources: {max_tokens: 500000, max_time: 45m, max_api_calls: 120}
retry: {max_attempts: 2}

steps:
  - id: source
    name: Find the file
    env: {FILE: "{{data_file}}", QUESTION: "{{question}}"}
    command: |
      node --input-type=module - <<'JS'
      import { statSync } from "node:fs";
      const { FILE, QUESTION } = process.env;
      // Chinese has no spaces, so a name may start anywhere in a run of letters.
      const runs = QUESTION.match(/[^\s"'`]{1,200}\.(csv|tsv|jsonl?|xlsx?|parquet|sqlite)\b/gi) ?? [];
      const names = FILE ? [FILE] : runs.flatMap((run) => Array.from(run, (_, start) => run.slice(start)));
      const isFile = (name) => { try { return statSync(name).isFile(); } catch { return false; } };
      const found = names.find(isFile);
      if (found) console.log(found);
      else console.error(FILE ? `There is no file ${FILE}.` : "The question names no file that exists. Set data_file.");
      process.exitCode = Number(!found);
      JS

  - id: profile
    name: Profile the columns
    depends_on: [source]
    env: {FILE: "{{source.output}}"}
    command: |
      node --input-type=module - <<'JS'
      import { readFileSync, statSync } from "node:fs";
      const { FILE } = process.env;
      function stop(message, code) {
        console[code ? "error" : "log"](message);
        process.exit(code);
      }
      if (!/\.[ct]sv$/i.test(FILE) || statSync(FILE).size > 20 * 2 ** 20) stop("Not profiled: it is not a CSV or TSV file of up to 20 MiB.", 0);

      const text = new TextDecoder().decode(readFileSync(FILE)).replace(/\r\n?/g, "\n");
      if (/[\0\ufffd]/.test(text)) stop("Not profiled: the file is not UTF-8 text.", 0);
      const top = text.trimStart().split("\n", 1)[0].replace(/"[^"]*"/g, "");
      const [separator] = [",", "\t", ";"].sort((a, b) => top.split(b).length - top.split(a).length);
      const records = [[]];
      const field = new RegExp(`(?:"([^"]*(?:""[^"]*)*)"|([^${separator}\\n]*))(${separator}|\\n|$)`, "g");
      for (const [, quoted, plain, end] of text.matchAll(field)) {
        records.at(-1).push((quoted?.replaceAll('""', '"') ?? plain).trim());
        if (end !== separator) records.push([]);
      }
      const [header, ...rows] = records.filter((record) => record.some(Boolean));
      if (rows.length === 0) stop(`${FILE} has no rows of data.`, 1);

      // A wrong figure is worse than none, so whatever could be read in two ways is left to the analyst.
      const shown = (cells) => JSON.stringify(cells.join(separator).slice(0, 80));
      const ragged = rows.find((row) => row.length !== header.length);
      if (ragged) stop(`Not profiled: the first row, ${shown(header)}, and the row ${shown(ragged)} differ in length.`, 0);
      if (header.filter(Boolean).length * 2 <= header.length) stop(`Not profiled: the first row, ${shown(header)}, is no header.`, 0);
      const total = rows.find(([label]) => /^((grand |sub)?totals?|[合总小]计)[:：]?$/i.test(label));
      if (total) stop(`Not profiled: the row ${shown(total)} looks like a total.`, 0);
      const isNumber = (value) => /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(value) && !(separator === ";" && /\.\d{3}$/.test(value));

      function figuresOf(values) {
        const other = values.find((value) => !isNumber(value));
        if (!values.some(isNumber)) return "";
        if (other) return `none, as ${shown([other])} is not a plain number`;
        const numbers = Float64Array.from(values).sort();
        const median = (numbers[(numbers.length - 1) >> 1] + numbers[numbers.length >> 1]) / 2;
        const figures = { min: numbers[0], median, max: numbers.at(-1), sum: numbers.reduce((sum, number) => sum + number) };
        return Object.entries(figures).map(([name, figure]) => `${name} ${Number(figure.toPrecision(15))}`).join(", ");
      }

      const print = (...cells) => console.log(`| ${cells.map((cell) => String(cell).replace(/[|\n]/g, " ")).join(" | ")} |`);
      console.log(`Rows: ${rows.length}. Repeated: ${rows.length - new Set(rows.map((row) => JSON.stringify(row))).size}.\n`);
      print("Column", "Blank", "Distinct, as typed", "Figures");
      print("---", "---", "---", "---");
      for (const [column, name] of header.slice(0, 200).entries()) {
        const values = rows.map((row) => row[column]).filter(Boolean);
        print(name, rows.length - values.length, new Set(values).size, figuresOf(values));
      }
      JS

  # A model only writes the script. Baton runs it, and the report may hold no figure but those that it printed.
  - id: computing
    type: loop
    depends_on: [source, profile]
    max_iterations: 3
    on_max_iterations: abort
    steps:
      - id: analyse
        name: Write a script that answers the question
        depends_on: [source, profile]
        skill: data-analysis
        toolsets: [read, terminal]
        prompt: |
          Work out the input `question` from the file that `source` names, and give one bash script that computes every
          figure that the answer needs. Try it first, and check your totals against the profile, if it has any.

          The script is run alone, so it holds any other program as a here-document. It reads the file at "$FILE", has
          no result typed into it, and prints only this JSON:
          {"figures": {"a name that explains it": 12.5}, "chart": {"title": "...", "bars": [{"label": "...", "value": 1}]}}
          The chart is the one that best shows the answer, with at most 30 bars. Leave it out if none helps.
        output:
          schema:
            type: object
            required: [script, method]
            properties:
              script: {type: string, minLength: 1}
              method: {type: string, description: "What a row stands for, what was left out and why, and the data's limits"}

      - id: compute
        name: Run the script
        type: gate
        output: json
        env: {SCRIPT: "{{analyse.output.script}}", FILE: "{{source.output}}"}
        command: |
          node --input-type=module - <<'JS'
          import { spawnSync } from "node:child_process";
          import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
          import { tmpdir } from "node:os";
          import { basename, join, resolve } from "node:path";
          const { SCRIPT, FILE } = process.env;
          const run = (file) => spawnSync("bash", ["-eo", "pipefail", "-c", SCRIPT], { env: { ...process.env, FILE: file }, encoding: "utf8", maxBuffer: 60_000 });
          function stop(message) {
            console.error(message);
            process.exit(1);
          }
          function parsed(text) {
            try { return JSON.parse(text) ?? {}; } catch { return {}; }
          }

          const { status, stdout, stderr, error } = run(resolve(FILE));
          if (status !== 0) stop(`${stderr}\nThe script ${error?.code === "ENOBUFS" ? "printed over 60 kB" : "failed"}.`);
          const { figures, chart } = parsed(stdout);
          if (!figures || Object.keys(figures).length === 0) stop(`${stdout.slice(0, 500)}\nThe script printed no JSON with figures.`);
          const isBar = (bar) => typeof bar?.label === "string" && Number.isFinite(bar.value);
          if (chart && !(typeof chart.title === "string" && chart.bars?.length > 0 && chart.bars.length <= 30 && chart.bars.every(isBar))) {
            stop("The chart needs a title, and 1 to 30 bars that each have a text as label and a number as value.");
          }

          const folder = mkdtempSync(join(tmpdir(), "baton-data-"));
          writeFileSync(join(folder, basename(FILE)), "");
          const withoutData = run(join(folder, basename(FILE)));
          rmSync(folder, { recursive: true });
          if (withoutData.stdout === stdout) stop("The script prints the same for an empty file, so it computes nothing from $FILE.");
          console.log(stdout);
          JS

  - id: writing
    type: loop
    depends_on: [computing]
    max_iterations: 3
    on_max_iterations: abort
    steps:
      - id: answer
        name: Answer the question
        depends_on: [profile, analyse, compute]
        prompt: |
          Answer the input `question`, in its language and in Markdown: a title, the answer, the figures behind it, and
          its limits. Use only the numbers in the outputs of `compute` and `profile`. You may round them, or show a share
          as a percentage, but work out no new one. Write them in full with a decimal point, and other counts in words.

      - id: check-figures
        name: Check the answer's figures
        type: gate
        env: {ANSWER: "{{answer.output}}", KNOWN: "{{compute.output}} {{profile.output}} {{question}} {{source.output}}"}
        command: |
          node --input-type=module - <<'JS'
          const { ANSWER, KNOWN } = process.env;
          const plain = KNOWN.match(/\d+(\.\d+)?(e[-+]?\d+)?/gi) ?? [];
          const grouped = KNOWN.match(/\d{1,3}(,\d{3})+(\.\d+)?/g) ?? [];
          const known = [...plain, ...grouped].map((figure) => Number(figure.replaceAll(",", "")));
          // The numbers of a list or a heading are no figures.
          const said = ANSWER.replace(/^[\s#>*|]*\d{1,2}[.)、](?!\d)/gm, "").matchAll(/(\d+(?:,\d{3}(?!\d))*(?:\.(\d+))?) ?([%％]?)/g);
          const invented = [...said].filter(([, figure, decimals = "", percent]) => {
            const roundsTo = (value) => Math.abs(value - Number(figure.replaceAll(",", ""))) <= 0.5000001 / 10 ** decimals.length;
            return !known.some((value) => roundsTo(value) || (percent && roundsTo(value * 100)));
          });
          if (invented.length > 0) console.error(`No command computed these figures: ${[...new Set(invented.map(([, figure]) => figure))].join("; ")}`);
          process.exitCode = Number(invented.length > 0);
          JS

  - id: report
    name: Write the report and draw the chart
    depends_on: [writing]
    env:
      ANSWER: "{{answer.output}}"
      COMPUTED: "{{compute.output}}"
      SCRIPT: "{{analyse.output.script}}"
      PROFILE: "{{profile.output}}"
      FOLDER: "{{output_dir}}/data-{{run_id}}"
    artifacts: ["{{output_dir}}/data-{{run_id}}"]
    command: |
      node --input-type=module - <<'JS'
      import { mkdirSync, writeFileSync } from "node:fs";
      const { ANSWER, COMPUTED, SCRIPT, PROFILE, FOLDER } = process.env;
      const { chart } = JSON.parse(COMPUTED);
      const escaped = (text) => text.replace(/[\0-\x1f]/g, " ").replace(/[<>&]/g, (sign) => `&#${sign.charCodeAt(0)};`);

      function barChart({ title, bars }) {
        const values = bars.map(({ value }) => value);
        const [low, high] = [Math.min(0, ...values), Math.max(0, ...values)];
        const widthOf = (text) => text.replace(/[^ -~]/gu, "xx").length * 9;
        const left = 30 + Math.max(...bars.map(({ label }) => widthOf(label)));
        const width = Math.max(left + 580, 40 + widthOf(title) * 1.3);
        const x = (value) => left + ((value - low) / (high - low || 1)) * 440;
        const rows = bars.map(({ label, value }, index) => `<g transform="translate(0 ${56 + index * 28})">
          <text x="${left - 10}" y="15" text-anchor="end">${escaped(label)}</text>
          <rect x="${x(Math.min(0, value))}" width="${Math.abs(x(value) - x(0))}" height="20" fill="${value < 0 ? "#c2410c" : "#2563eb"}"/>
          <text x="${x(Math.max(0, value)) + 6}" y="15">${Math.abs(value) < 1 ? Number(value.toPrecision(3)) : Number(value.toFixed(2))}</text></g>`);
        return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${72 + bars.length * 28}" font-family="sans-serif" font-size="14">
          <rect width="100%" height="100%" fill="#fff"/><text x="20" y="32" font-size="18" font-weight="bold">${escaped(title)}</text>
          ${rows.join("\n")}</svg>\n`;
      }

      mkdirSync(FOLDER, { recursive: true });
      if (chart) writeFileSync(`${FOLDER}/chart.svg`, barChart(chart));
      const parts = [ANSWER, chart && "![](chart.svg)", PROFILE, `${SCRIPT.trimEnd()}\n\n${COMPUTED.trimEnd()}`.replace(/^/gm, "    ")];
      writeFileSync(`${FOLDER}/report.md`, `${parts.filter(Boolean).join("\n\n")}\n`);
      console.log(`${FOLDER}/report.md`);
      JS

outputs:
  - {name: answer, value: "{{answer.output}}"}
  - {name: report, type: file, path: "{{report.output}}"}
