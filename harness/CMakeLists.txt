# Each uses only some of those before it. Those up to report are pure.
foreach(folder rules script failure coverage plan generate compare shrink diagnose report os cases programs channel tested triage check
               fuzzing subcommands)
  add_subdirectory(${folder})
endforeach()
