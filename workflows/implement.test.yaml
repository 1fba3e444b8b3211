cases:
  - name: specifies, designs and builds a screen, in a project that has no tests
    files: {index.html: <h1>Shop</h1>}
    inputs: {feature: Add a search box}
    stubs:
      spec: {specification: The page has a search box., changes_screens: true}
      wireframes: "[ Search... ]"
      visual-design: Use the plain input.
      architecture: Edit index.html.
      engineer:
        output: {commit_message: Add a search box, title: Add a search box, description: It is under the heading.}
        files: {index.html: <h1>Shop</h1><input type="search">}
      capture: home-1280.png shows the box.
      accept-code: "[]"
      accept-tests: "[]"
      accept-product: "[]"
      accept-design: "[]"
      open-pr: the pull request
      look-back: It went well.
    expect:
      path: [spec, wireframes, visual-design, architecture, engineer, commit, capture, accept-design, open-pr, look-back]
      steps:
        description: {output_contains: "**No tests were run**"}

  - name: stops before any model is asked when nothing was requested
    files: {README.md: A shop}
    expect:
      status: failed
      steps: {spec: skipped}
