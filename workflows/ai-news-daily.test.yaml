x-files: &files {README.md: News}
x-stubs: &stubs
  today: "2030-01-10"
  search: |
    [{"title": "A model", "summary": "It is out.", "quote": "Out now", "url": "https://a.example/model", "date": "2030-01-10"},
     {"title": "A model, again", "summary": "It is out.", "quote": "Out now", "url": "https://a.example/model?utm_source=x", "date": "2030-01-09"},
     {"title": "Old news", "summary": "It is old.", "quote": "Out then", "url": "https://a.example/old", "date": "2029-06-01"}]
  confirm: {findings: [{title: A model, url: "https://a.example/model"}], left_out: ""}
  write:
    - "[A model](https://a.example/model) and [old news](https://a.example/old)"
    - "[A model](https://a.example/model) is out."
  cover/tries/draw: <svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 900 383"><text>A model</text></svg>
  infographic/tries/draw: <svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1080 1620"><text>1</text></svg>

cases:
  - name: keeps a stale story out of the article, and publishes once approved
    files: *files
    inputs: {publish_command: 'cat > published.md; ls "$(dirname "$FILE")"'}
    stubs: *stubs
    decisions: [approve]
    expect:
      path: [search, write, write, sign-off, send]
      steps:
        fresh:
          output: [{title: A model, summary: It is out., quote: Out now, url: "https://a.example/model", date: "2030-01-10"}]
      outputs:
        result: {contains: [cover.svg, infographic.svg]}
      files: {published.md: "[A model](https://a.example/model) is out."}

  - name: writes nothing when no story is fresh
    files: *files
    stubs: {<<: *stubs, today: "2031-01-01"}
    expect:
      status: failed
      steps: {fresh: failed, article: skipped}
