# Included into the copy's project. Each mutant should cost one small compilation for each copy, and some links.
set(BUILD_TESTING OFF CACHE BOOL "")
set(DUCKCHESS_SUITE OFF CACHE BOOL "")
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
add_link_options(-fuse-ld=lld)

function(rebuild_file_by_file)
  if(TARGET duckchess_engine)
    set_target_properties(duckchess_engine duckchess_reference PROPERTIES UNITY_BUILD OFF)
    # The reference has the harness's precompiled header already.
    target_precompile_headers(duckchess_engine PRIVATE <algorithm> <bit> <span> <string> <utility> <duckchess/game.hpp>)
  endif()
endfunction()
cmake_language(DEFER CALL rebuild_file_by_file)
