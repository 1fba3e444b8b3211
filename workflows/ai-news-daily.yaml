name: ai-news-daily
version: "1.0"
description: Gather the day's AI news into a sourced article with a cover and an infographic, and publish it once you approve
tags: [task, news, daily, ai, wechat, 新闻, 日报, 速报, 公众号]
trigger:
  - command: [/news, /新闻]
  - schedule: "0 8 * * *"

inputs:
  - name: news_topic
    description: What the news is about. The article is written in this text's language
    default: artificial intelligence
  - name: news_sources
    description: Addresses of feeds or pages to read first
    type: list
    default: []
  - name: news_days
    description: How many days back a story may be
    type: number
    default: 2
  - name: article_format
    description: Markdown, or HTML with inline styles, which WeChat takes
    options: [md, html]
    default: md
  - name: publish_command
    description: Publishes the article, given on stdin and in FILE. Unset, the files are only saved
    required: false
  - {name: output_dir, description: Where to save the files, default: baton-output}

resources: {max_tokens: 500000, max_time: 30m, max_api_calls: 120}
retry: {max_attempts: 2}

steps:
  - id: today
    command: date -u +%F

  - id: search
    name: Find the news
    depends_on: [today]
    skill: web-research
    toolsets: [web]
    prompt: |
      Today is {{today.output}}. Find up to ten stories of the last {{news_days}} days on the input `news_topic`, the
      most consequential first. Read the input `news_sources` first. Give one entry for each event, and leave out
      rumour and advertising. Write in the language of the topic.
    output:
      schema:
        type: array
        items:
          type: object
          required: [title, summary, url, quote, date]
          properties:
            title: {type: string}
            summary: {type: string, description: "What happened and why it matters, in two or three sentences"}
            url: {type: string, pattern: "^https?://"}
            quote: {type: string, description: "A sentence from that page, copied exactly and not translated"}
            date: {type: string, pattern: '^\d{4}-\d\d-\d\d$', description: When it was published}

  - id: fresh
    name: Drop what is stale or repeated
    depends_on: [search]
    output: json
    env: {FOUND: "{{search.output}}", TODAY: "{{today.output}}", DAYS: "{{news_days}}"}
    command: |
      node --input-type=module - <<'JS'
      const { FOUND, TODAY, DAYS } = process.env;
      const age = ({ date }) => (Date.parse(TODAY) - Date.parse(date)) / 86_400_000;
      const page = ({ url }) => url.replace(/#.*|[?&]utm_[^&]*/g, "").replace(/\/$/, "");
      // East of UTC it may be tomorrow already.
      const fresh = JSON.parse(FOUND).filter((story) => age(story) >= -1 && age(story) <= DAYS);
      const stories = fresh.filter((story, index) => fresh.findIndex((other) => page(other) === page(story)) === index);
      if (stories.length === 0) {
        console.error(`No story of the last ${DAYS} days was found. Check that the back end can reach the web, or set news_sources.`);
        process.exit(1);
      }
      console.log(JSON.stringify(stories.slice(0, 10), null, 1));
      JS

  - id: stories
    depends_on: [fresh]
    uses: parts/sources
    with: {findings: "{{fresh.output}}", own_sites: "{{news_sources}}"}

  - id: article
    depends_on: [stories]
    uses: parts/sourced-text
    with:
      assignment: >-
        Write the news briefing for {{today.output}}, as a .{{article_format}} file in the language of the findings.
        Give it a headline, two sentences on what matters most, and then a short section for each story.
      findings: "{{stories.output.findings}}"
      file: "{{output_dir}}/news-{{run_id}}/article.{{article_format}}"

  - id: cover
    depends_on: [stories]
    uses: parts/draw
    on_fail: skip
    with:
      brief: "A cover for the news briefing of {{today.output}}, with the date and this headline: {{stories.output.findings.0.title}}"
      file: "{{output_dir}}/news-{{run_id}}/cover.svg"
      width: 900
      height: 383

  - id: infographic
    depends_on: [stories]
    uses: parts/draw
    on_fail: skip
    with:
      brief: |
        An infographic of the news of {{today.output}}: a numbered card with one line for each of the first five stories.
        {{stories.output.findings}}
      file: "{{output_dir}}/news-{{run_id}}/infographic.svg"
      width: 1080
      height: 1620

  - id: publish
    depends_on: [article, cover, infographic]
    uses: parts/send
    with:
      file: "{{article.output.file}}"
      send_with: "{{publish_command}}"
      question: Publish this briefing?

outputs:
  - {name: result, value: "{{publish.output.result}}"}
  - {name: article, value: "{{publish.output.text}}"}
  - {name: left_out, value: "{{stories.output.left_out}}"}
  - {name: folder, type: file, path: "{{output_dir}}/news-{{run_id}}"}
