# Each uses only some of those before it. Those up to report are pure.
set(folders rules script failure coverage plan generate compare shrink diagnose report os cases programs channel tested
            triage check fuzzing subcommands)
foreach(folder IN LISTS folders)
  add_subdirectory(${folder})
endforeach()

# A plain build compiles file by file, and so shows a missing include.
if(CMAKE_UNITY_BUILD AND CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  list(POP_FRONT folders first)
  list(REMOVE_ITEM folders report)
  target_precompile_headers(duckchess_${first} PRIVATE precompiled.hpp)
  foreach(folder IN LISTS folders)
    target_precompile_headers(duckchess_${folder} REUSE_FROM duckchess_${first})
  endforeach()
endif()
