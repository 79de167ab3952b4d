#!/bin/sh
# A linker launcher for a program of ours that needs the system's shared libraries, in a project that links with -static.
for word; do
  shift
  case $word in
    -static | --static | -static-pie) ;;
    *) set -- "$@" "$word" ;;
  esac
done
exec "$@"
