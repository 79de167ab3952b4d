# Each uses only some of those before it. Those up to report are pure.
foreach(folder games/rules compare/script compare/failure games/coverage games/plan games/generate compare shrink diagnose
               report run/os cases run/channel run commands/triage commands/fuzzing commands)
  add_subdirectory(${folder})
endforeach()

duckchess_share_precompiled_header(rules script failure coverage plan generate compare shrink diagnose run)
duckchess_optimise_for_size(os cases channel triage fuzzing commands)
