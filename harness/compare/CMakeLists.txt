duckchess_library(compare PURE
  SOURCES examine.cpp invariants.cpp judge.cpp ledger.cpp lockstep.cpp responder.cpp rigour.cpp round_trips.cpp search_invariants.cpp situations.cpp
  USES failure)
duckchess_tests(examine_test.cpp judge_test.cpp)

# The released name for <duckchess/implementation.hpp>.
add_library(duckchess_lockstep INTERFACE)
add_library(duckchess::lockstep ALIAS duckchess_lockstep)
set_target_properties(duckchess_lockstep PROPERTIES EXPORT_NAME lockstep)
target_link_libraries(duckchess_lockstep INTERFACE duckchess::compare)
if(PROJECT_IS_TOP_LEVEL)
  install(TARGETS duckchess_lockstep EXPORT duckchess-targets)
endif()
