x-case: &case
  files: {README.md: Notes}
  inputs: {brief: Announce dark mode, publish_command: cat > published.md}

cases:
  - <<: *case
    name: revises until the editor passes it, and publishes once approved
    stubs:
      outline: Dark mode is in the settings.
      write: [Nine in ten people love dark mode., Dark mode is here. 深色模式]
      editor: ['[{"page_or_module": "opening", "severity": "blocker", "summary": "The figure has no source."}]', "[]"]
    decisions: [approve]
    expect:
      steps:
        last-draft: {output: Nine in ten people love dark mode.}
        draft: {output_contains: 8 words}
      files: {published.md: Dark mode is here. 深色模式}

  - <<: *case
    name: publishes nothing when it is rejected
    stubs: {outline: Dark mode is in the settings., write: Dark mode is here., editor: "[]"}
    decisions: [{reject: Not yet}]
    expect:
      status: aborted
      files: {published.md: null}
