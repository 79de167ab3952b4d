#!/bin/sh
# record_link.sh run|skip COMMAND...: a linker launcher that saves the command, for duckchess-copy to run again.
# With `skip` the program is wanted only as a copy, so its file is left empty.
set -e
mode=$1
shift
previous=
for word; do
  [ "$previous" != -o ] || output=$word
  previous=$word
done

key=$(printf %s "$PWD/$output" | cksum)
record=${0%/*}/links/${key%% *}
{
  printf '%s\0' "$PWD"
  for word; do
    # Ninja deletes a response file once the command has run.
    case $word in
      @*) printf '@%s\0' "$(cat -- "${word#@}")" ;;
      *) printf '%s\0' "$word" ;;
    esac
  done
} >"${0%/*}/draft-$$"
mv -f "${0%/*}/draft-$$" "$record"

[ "$mode" = skip ] || exec "$@"
rm -f "$output"
: >"$output"
