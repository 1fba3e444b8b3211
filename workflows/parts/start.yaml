name: start
description: Check that the run has the right code, and gather what was asked into one text

inputs:
  - {name: words, required: false, description: What the person typed}
  - {name: otherwise, required: false, description: "The request if there are no words and no issue; unset, that is an error"}

steps:
  - id: checkout
    name: Check the checkout
    type: gate
    command: |
      # On a runner Baton has checked the pull request out itself.
      if [ -n {{pr.number}} ] && [ "$GITHUB_ACTIONS" != true ] && [ {{base_branch}} != {{pr.head}} ] &&
        ! git merge-base --is-ancestor refs/remotes/origin/{{pr.head}} HEAD 2> /dev/null
      then
        echo "The checkout is not on pull request {{pr.number}}. Switch to its branch, {{pr.head}}." >&2
        exit 1
      fi

  - id: request
    name: Read the request
    depends_on: [checkout]
    command: |
      words={{words}}
      title={{event.issue.title}}{{event.pull_request.title}}
      if [[ $words != *[![:space:]]* ]]; then
        if [ -z "$title" ] && [ -z {{otherwise}} ]; then
          echo "Say what you want: after the slash command, or in the workflow's first input." >&2
          exit 1
        fi
        # A bare slash command still shows which language the person writes in.
        words=$(printf '%s\n' {{event.comment.body}} {{otherwise}} | sed '/^$/d')
      fi
      printf '%s\n' "$words"
      if [ -n "$title" ]; then
        printf '\nAsked on the issue or pull request "%s", which says:\n\n' "$title"
        printf '%s\n' {{event.issue.body}}{{event.pull_request.body}} | sed 's/^/> /'
      fi
