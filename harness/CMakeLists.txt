# Each uses only those before it.
foreach(folder rules failure coverage plan generate compare shrink diagnose report os cases programs channel triage check
               fuzzing subcommands)
  add_subdirectory(${folder})
endforeach()
