name: CI
on:
  push:
    branches: [main]
  pull_request:
  workflow_call:
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    # Debian, for its chromium package.
    container:
      image: node:20-bookworm # zizmor: ignore[unpinned-images]
      # Docker's defaults refuse the namespaces that the sandbox's tests need.
      options: --privileged
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
          # A test upgrades from the released build.
          fetch-depth: 0
      - name: Install micromamba
        run: |
          git config --global --add safe.directory "$PWD"
          curl -fsSL -o /usr/local/bin/micromamba \
            https://github.com/mamba-org/micromamba-releases/releases/latest/download/micromamba-linux-64
          chmod +x /usr/local/bin/micromamba
      - name: Let an ordinary user start bubblewrap
        run: echo 0 > /proc/sys/kernel/apparmor_restrict_unprivileged_userns
      - run: bash .ci/run
