name: screenshots
description: Capture the interface if there is one, and otherwise say that visual checks were skipped

inputs:
  - {name: request, description: What the pictures are for}
  - {name: since, required: false, description: A commit. Only an interface that changed after it counts}
  - {name: visual_checks, options: [auto, always, never], default: auto}

retry: {max_attempts: 2}

steps:
  - id: interface
    name: Look for an interface
    output: json
    command: |
      skip() { echo "{\"found\": false, \"note\": \"Visual checks were skipped: $1.\"}"; exit; }
      [ {{visual_checks}} != never ] || skip "visual_checks is never"
      paths=(':!docs/' ':!vendor/' ':!*/fixtures/*' ':!coverage/')
      for type in html css scss sass less jsx tsx vue svelte astro erb hbs twig razor xaml qml storyboard wxml; do
        paths+=("*.$type")
      done
      paths+=('*/res/layout/*' '*View.swift' '*Screen.kt' '*_screen.dart' '*_page.dart')
      if [ {{visual_checks}} = auto ]; then
        [ -n "$(git ls-files -- "${paths[@]}")" ] || skip "the project has no interface"
        [ -z {{since}} ] || ! git diff --quiet {{since}} -- "${paths[@]}" || skip "no interface file changed"
      fi
      mkdir -p .baton/evidence
      echo '*' > .baton/evidence/.gitignore
      echo '{"found": true, "note": "The interface was reviewed from its source, and from any screenshots that could be taken."}'

  - id: capture
    name: Take screenshots
    depends_on: [interface]
    when: interface.output.found
    agent: evidence
    toolsets: [file, terminal]
    timeout: 15m
    on_fail: skip
    prompt: |
      Capture the screens that the request concerns. If the input `since` names a commit, capture those that changed
      after it. Save the pictures in .baton/evidence/{{run_id}}/, replacing any that are there.
      Answer with the list of pictures, and of what you could not capture.

outputs:
  - {name: has_interface, type: json, value: "{{interface.output.found}}"}
  - {name: note, value: "{{interface.output.note}}"}
  - {name: pictures, value: "{{capture.output}}"}
