name: auto-content
version: "1.0"
description: Outline and write an article, revise it until an editor passes it, and publish it once you approve
tags: [task, writing, article, blog, wechat, 写作, 文章, 公众号, 文案]
trigger:
  command: [/write, /写文章]

inputs:
  - name: brief
    description: What to write, for whom, and how long. It may name files in the repository and web pages to draw on
  - name: article_format
    description: Markdown, or HTML with inline styles, which WeChat takes
    options: [md, html]
    default: md
  - name: publish_command
    description: Publishes the article, given on stdin and in FILE. Unset, it is only saved
    required: false
  - {name: output_dir, description: Where to save the article, default: baton-output}

resources: {max_tokens: 500000, max_time: 45m, max_api_calls: 120}
retry: {max_attempts: 2}

steps:
  - id: outline
    name: Gather material and outline
    skill: web-research
    toolsets: [read, web]
    prompt: |
      Prepare the piece that the input `brief` asks for. Read the files and pages that it names, and look up only the
      facts that the piece needs. Answer in Markdown, in the brief's language, with the reader, the main point, the
      length, an outline, and each fact to use with its source.

  - id: drafts
    type: loop
    depends_on: [outline]
    until: ALL_UPSTREAM_APPROVED
    max_iterations: 3
    steps:
      - id: last-draft
        command: |
          file={{output_dir}}/article-{{run_id}}.{{article_format}}
          [ ! -f "$file" ] || cat -- "$file"

      - id: write
        name: Write
        type: llm
        depends_on: [outline, last-draft]
        skill: clear-writing
        output: {path: "{{output_dir}}/article-{{run_id}}.{{article_format}}"}
        artifacts: ["{{output_dir}}/article-{{run_id}}.{{article_format}}"]
        prompt: |
          Write the piece that the input `brief` asks for, in its language, from the outline and its facts. If there is
          a last draft, revise it: mend the editor's issues and keep the rest.

      - id: draft
        name: Measure the draft
        env: {FILE: "{{write.output}}"}
        command: |
          node -e '
            const text = require("node:fs").readFileSync(process.env.FILE, "utf8");
            const words = text.replace(/<[^<>]*>/g, " ").match(/\p{sc=Han}|(?:(?!\p{sc=Han})[\p{L}\p{N}\x27])+/gu) ?? [];
            console.log(`${words.length} words, counting each Chinese character as one.\n\n${text}`);
          '

      - id: editor
        name: Edit
        type: llm
        depends_on: [outline, draft]
        skill: clear-writing
        output: {schema: review}
        prompt: |
          Review the output of `draft` as its editor, in the brief's language. A fact, quotation or link that is in
          neither the outline nor the brief is a blocker. Missing the brief's subject, reader or language, or its
          length by over a fifth, is high. A matter of style is medium or low.

      - id: verdict
        type: merge_reviews

  - id: publish
    depends_on: [drafts]
    uses: parts/send
    with:
      file: "{{write.output}}"
      send_with: "{{publish_command}}"
      question: Publish this article?

outputs:
  - {name: result, value: "{{publish.output.result}}"}
  - {name: article, value: "{{publish.output.text}}"}
  - {name: file, type: file, path: "{{write.output}}"}
