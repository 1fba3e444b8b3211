name: draw
description: Have a model draw an SVG picture, until it is a sound file of the right size

inputs:
  - {name: brief, description: What to draw}
  - {name: file, description: Where to save it}
  - {name: width, type: number}
  - {name: height, type: number}

retry: {max_attempts: 2}

steps:
  - id: tries
    type: loop
    max_iterations: 3
    on_max_iterations: abort
    steps:
      - id: draw
        name: Draw
        type: llm
        agent: designer
        skill: svg-drawing
        prompt: |
          Draw what the input `brief` describes, as one SVG document with viewBox="0 0 {{width}} {{height}}" and that
          width and height. Answer with the SVG alone.

      - id: save
        name: Check and save the picture
        type: gate
        env: {ANSWER: "{{draw.output}}", FILE: "{{file}}", BOX: "0 0 {{width}} {{height}}"}
        command: |
          node --input-type=module - <<'JS'
          import { mkdirSync, writeFileSync } from "node:fs";
          import { dirname } from "node:path";
          const { ANSWER, FILE, BOX } = process.env;
          function refuse(reason) {
            console.error(reason);
            process.exit(1);
          }

          const svg = ANSWER.slice(ANSWER.indexOf("<svg"), ANSWER.lastIndexOf("</svg>") + "</svg>".length);
          if (!/^<svg\s/.test(svg) || !svg.endsWith("</svg>")) refuse("The answer holds no whole <svg> element.");
          const root = svg.slice(0, svg.indexOf(">")).replaceAll("'", '"');
          for (const needed of ['xmlns="http://www.w3.org/2000/svg"', `viewBox="${BOX}"`]) {
            if (!root.includes(needed)) refuse(`The <svg> element needs ${needed}.`);
          }
          if (svg.includes(" xlink:") && !root.includes("xmlns:xlink=")) refuse("Write href, not xlink:href.");
          const active = /<(\w+:)?(script|foreignObject|set|animate)\b|\son[a-z]+\s*=|@import|(href\s*=\s*["']|url\(\s*["']?)[^#"'\s]/i.exec(svg);
          if (active) refuse(`The picture must be still, and hold no script or outside reference: ${active[0]}`);

          // A browser shows nothing of an SVG that is not well formed.
          const markup = svg.replace(/<!--.*?-->|<!\[CDATA\[.*?\]\]>/gs, "");
          if (/&(?!(amp|lt|gt|quot|apos|#\d+|#x[\da-fA-F]+);)/.test(markup)) refuse("Write & as &amp;, and use no HTML entity.");
          const open = [];
          for (const piece of markup.split("<").slice(1)) {
            const tag = /^(\/?)([\w:-]+)((?:\s+[\w:-]+\s*=\s*(?:"[^"]*"|'[^']*'))*)\s*(\/?)>/.exec(piece);
            if (!tag) refuse(`This tag is not well formed: <${piece.slice(0, 80)}`);
            const [, closes, name, attributes, isEmpty] = tag;
            const names = attributes.replace(/"[^"]*"|'[^']*'/g, "").match(/[\w:-]+/g) ?? [];
            if (new Set(names).size < names.length) refuse(`A <${name}> has the same attribute twice.`);
            if (closes && open.pop() !== name) refuse(`</${name}> does not close the element that is open.`);
            if (!closes && !isEmpty) open.push(name);
          }
          if (open.length > 0) refuse(`<${open.at(-1)}> is never closed.`);
          if (!/<(path|rect|circle|ellipse|line|polyline|polygon|text)\b/.test(markup)) refuse("The picture is empty.");

          mkdirSync(dirname(FILE), { recursive: true });
          writeFileSync(FILE, `${svg}\n`);
          console.log(FILE);
          JS
        artifacts: ["{{file}}"]
