# Each uses only some of those before it. Those up to report are pure.
set(folders games/rules compare/script compare/failure games/coverage games/plan games/generate compare shrink diagnose report
            run/os cases programs run/channel run commands/triage check commands/fuzzing commands)
foreach(folder IN LISTS folders)
  add_subdirectory(${folder})
endforeach()
list(TRANSFORM folders REPLACE ".*/" "")

# These spend their time waiting for files and processes, and optimising them for speed would only delay the first run.
set(waiting os cases programs channel triage check fuzzing commands)
foreach(folder IN LISTS waiting)
  target_compile_options(duckchess_${folder} PRIVATE $<$<CXX_COMPILER_ID:Clang>:-Oz>)
endforeach()

# A plain build compiles file by file, and so shows a missing include. Each level of optimisation needs a header of its own.
if(CMAKE_UNITY_BUILD AND CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  list(REMOVE_ITEM folders report ${waiting})
  foreach(group folders waiting)
    list(POP_FRONT ${group} first)
    target_precompile_headers(duckchess_${first} PRIVATE precompiled.hpp)
    foreach(folder IN LISTS ${group})
      target_precompile_headers(duckchess_${folder} REUSE_FROM duckchess_${first})
    endforeach()
  endforeach()
endif()
