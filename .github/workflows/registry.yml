# Keeps this repository's workflow registry. Written by `baton community init`.
name: Registry
on:
  pull_request:
  push:
    branches: ["**"]
    paths: ["workflows/**"]
  schedule:
    - cron: "43 4 * * *"
  workflow_dispatch:
permissions: {}
jobs:
  check:
    name: Check a publication
    if: ${{ github.event_name == 'pull_request' }}
    runs-on: ubuntu-latest
    permissions:
      contents: read
    steps:
      # The base, so that the pull request's files are only ever read as data.
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          ref: ${{ github.event.pull_request.base.sha }}
          persist-credentials: false
      - uses: ./
        with:
          mode: registry
  index:
    name: Update the index
    if: ${{ github.event_name != 'pull_request' && (github.event_name != 'push' || github.ref_name == github.event.repository.default_branch) }}
    runs-on: ubuntu-latest
    concurrency: registry-index
    permissions:
      contents: write # the index
      issues: write # an issue for each entry
      statuses: write # the required check of the index's commit
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: ./
        with:
          mode: registry
