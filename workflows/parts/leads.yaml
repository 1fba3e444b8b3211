name: leads
description: List the lines worth a reviewer's first look, by place alone, so that no secret reaches the journal

inputs:
  - {name: patterns, description: "One a line: a title, a colon and a space, and an extended regular expression"}

steps:
  - id: search
    name: Search the code
    command: |
      echo "These are matches of patterns, not findings. Read each before you judge it."
      while IFS= read -r line; do
        [ -n "$line" ] || continue
        printf '\n%s:\n' "${line%%: *}"
        { git grep -znIiE -e "${line#*: }" -- . ':!*.lock' ':!*-lock.*' ':!*.min.js' ':!*.map' ':!*.md' || [ $? = 1 ]; } |
          LC_ALL=C tr '\0' '\t' |
          LC_ALL=C awk -F '\t' 'NR <= 40 { print "  " $1 ":" $2 } END { if (NR > 40) print "  and " NR - 40 " more"; if (!NR) print "  none" }'
      done <<< {{patterns}}
