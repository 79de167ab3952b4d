duckchess_library(compare PURE
  SOURCES invariants.cpp lockstep.cpp perft.cpp rigour.cpp round_trips.cpp script.cpp situations.cpp verify.cpp
  USES failure)
duckchess_tests(lockstep_test.cpp script_test.cpp verify_test.cpp)

# The released name for <duckchess/implementation.hpp>.
add_library(duckchess_lockstep INTERFACE)
add_library(duckchess::lockstep ALIAS duckchess_lockstep)
set_target_properties(duckchess_lockstep PROPERTIES EXPORT_NAME lockstep)
target_link_libraries(duckchess_lockstep INTERFACE duckchess::compare)
if(PROJECT_IS_TOP_LEVEL)
  install(TARGETS duckchess_lockstep EXPORT duckchess-targets)
endif()
