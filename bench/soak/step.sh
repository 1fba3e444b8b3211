# Every step of the soak: . step.sh KEY HABIT GUARDS INPUTS
# It writes what it does and sees to the trace, and its output is a token that names this one execution.
key=$1 habit=$2 guards=$3 inputs=${4//[^a-z0-9]/ }
token=t$$x$RANDOM
note() { echo "$*" >> "$SOAK/trace"; }
last=$SOAK/pids/$CLONE-${key//\//-}

note begin "$key" "$token" "$guards"
note process $$
if [[ -s $last && $(ps -ww -o args= -p "$(< "$last")") == *"$SOAK"* ]]; then note overlap "$key"; fi
echo $$ > "$last"
for input in $inputs; do
  note saw "$input"
  [[ -e made-$input ]] || note missing "$input"
done

first() { [[ ! -e $SOAK/pids/tried-${key//\//-} ]] && : > "$SOAK/pids/tried-${key//\//-}"; }
linger() {
  (exec -a "$SOAK" sleep 3600) > /dev/null 2>&1 &
  note process $!
}
case $habit in
  slow) sleep "0.$((RANDOM % 4))$((RANDOM % 10))" ;;
  loud) printf "%5000s" "$token" >&2 ;;
  leaky) echo "$DEPLOY_TOKEN" "$(cat "$SOAK/$CLONE/.env" 2> /dev/null)" >&2 ;;
  daemon) linger ;;
  hangs) if [[ ! -e $SOAK/calm ]] && first; then linger && wait; fi ;;
  flaky) if first; then exit 1; fi ;;
  fails) exit 1 ;;
  passes-at-*) ((BATON_ITERATION >= ${habit##*-})) || exit 1 ;;
esac

: > "made-$token"
note end "$key" "$token"
echo "$token"
