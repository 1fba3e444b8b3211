# Run it by hand after raising the version in package.json. It tests, tags, and attaches the npm package.
name: Release
on:
  workflow_dispatch:
permissions: {}
concurrency: release
jobs:
  check:
    permissions:
      contents: read
    uses: ./.github/workflows/ci.yml
  tag:
    needs: check
    if: github.ref_name == github.event.repository.default_branch
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - name: Tag the version and publish the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          tag=v$(node -p 'require("./package.json").version')
          package=$(npm pack --silent)
          # This fails if the tag exists, so a version is released once.
          gh api "repos/$GITHUB_REPOSITORY/git/refs" -f ref="refs/tags/$tag" -f sha="$GITHUB_SHA"
          gh release create "$tag" "$package" --verify-tag --generate-notes
      - name: Move the major tag, for `uses` lines that follow it
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          version=$(node -p 'require("./package.json").version')
          if [[ $version == *-* ]]; then exit 0; fi
          refs=repos/$GITHUB_REPOSITORY/git
          major=tags/v${version%%.*}
          if gh api --silent "$refs/ref/$major"; then
            gh api -X PATCH "$refs/refs/$major" -f sha="$GITHUB_SHA" -F force=true
          else
            gh api "$refs/refs" -f ref="refs/$major" -f sha="$GITHUB_SHA"
          fi
