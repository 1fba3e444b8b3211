name: Baton
description: Run YAML workflows of commands, AI agents and human approvals, with git as the only database
branding:
  icon: git-commit
  color: purple
inputs:
  mode:
    description: >-
      What to do. `check` validates and plans the workflows that a pull request changes. `run` runs a workflow, or one
      job of it. `conclude` records how a failed, rejected or cancelled Actions run ended. `command` answers a slash
      command. `switch` checks out a run's commit, for the set-up steps that follow. `sweep` ends expired waits and
      starts queued runs. `upgrade` proposes newer versions of installed workflows. `registry` maintains a workflow
      registry. `dashboard` writes the dashboard.
    default: run
  workflow:
    description: For `run`, `conclude` and `switch`, a workflow's path or name, or a built-in's name.
  job:
    description: >-
      For `run`, the job of the compiled file that this is. With no `job` the whole workflow runs in this one, and parks
      at each approval.
  run:
    description: The id of a run to continue. Empty starts one, unless the dispatch input `baton-run` names one.
  inputs:
    description: For `run`, the workflow's inputs as a JSON object. They beat the inputs of a dispatch.
  layout:
    description: Set by `baton compile`. It names the way the steps were split into jobs.
  shard:
    description: Set by `baton compile` in a matrix job. It says which part of a `spread` this is, counting from 0.
  needs:
    description: Set by `baton compile`. It holds the results and outputs of the jobs before this one.
  defer:
    description: Set by `baton compile`. Bookkeeping that this job's token may not do is left to the `conclude` job.
  commit:
    description: Set by `baton compile`, for `switch`. It is the first job's output of that name.
  path:
    description: For `dashboard`, the file to write.
  token:
    description: The token for the journal and for GitHub's API. Only steps with `permissions` are given it.
    default: ${{ github.token }}
  job-token:
    description: >-
      A token to use instead of `token` for the journal, queues, reviews and status comments. `baton compile` gives the
      job's own here, because an App's token expires after an hour.
outputs:
  run:
    description: The run's id.
  status:
    description: The run's status, one of `running`, `paused`, `escalated`, `success`, `failed` and `aborted`.
  ready:
    description: >-
      The jobs of the compiled file that have work to do after this one, as a JSON list. It is in capitals, or has no
      brackets, if GitHub would otherwise drop it for holding a secret.
  shown:
    description: For the gates in `ready`, digests of what the job's summary shows their reviewers.
  commit:
    description: The commit to run set-up steps on, where that is not the one that GitHub checks out.
  deferred:
    description: Is `true` when bookkeeping was left to the `conclude` job.
  recorded:
    description: Is `true` when the job has recorded how it ended, even if it failed.
  outputs:
    description: The workflow's outputs, as a JSON object.
runs:
  using: node24
  main: dist/action/index.js
