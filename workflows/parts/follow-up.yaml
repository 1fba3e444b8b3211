name: follow-up
description: Cross-check a round of reviews, fix what is serious, and look back

inputs:
  - {name: request, description: What the person asked for}
  - {name: reviews, type: json, description: "Each reviewer's list of issues, by the reviewer's name"}
  - {name: also_reviewed_by, type: list, default: []}
  - {name: fix_findings, default: true}
  - {name: test_command, required: false}
  - {name: visual_checks, options: [auto, always, never], default: auto}

steps:
  - id: cross-review
    uses: cross-review
    with: {request: "{{request}}", reviews: "{{reviews}}"}

  - id: repair
    depends_on: [cross-review]
    when: fix_findings && cross-review.output.approved == false
    uses: repair
    with:
      request: "{{request}}"
      plan: |
        Fix each blocker and high issue below, the blockers first, each with a test where one can show it. Leave the
        others. Where a fix needs a person, as revoking a key does, do the part that is code and name the rest.

        {{cross-review.output.findings}}
      also_reviewed_by: "{{also_reviewed_by}}"
      test_command: "{{test_command}}"
      visual_checks: "{{visual_checks}}"

  - id: outcome
    name: Sum up
    depends_on: [repair]
    run_if: not_failed
    command: |
      if [ {{repair.status}} = success ]; then printf '%s\n' {{repair.output.result}}
      elif [ {{cross-review.output.approved}} = false ]; then echo "Serious issues were found. Nothing was changed, as fix_findings is off."
      else echo "No blocker or high issue was found, so nothing was changed."
      fi

  - id: retro
    depends_on: [outcome]
    uses: retro
    with: {request: "{{request}}", caught_in_review: "{{repair.output.caught_in_review}}"}

outputs:
  - {name: result, value: "{{outcome.output}}"}
  - {name: findings, value: "{{cross-review.output.findings}}"}
  - {name: retrospective, value: "{{retro.output}}"}
