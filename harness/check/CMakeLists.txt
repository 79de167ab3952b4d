duckchess_library(check
  SOURCES bug_list.cpp bug_search.cpp game_list.cpp
  USES protocol engine coverage generate compare shrink diagnose report os cases programs triage
  LINK ${fmt_library})
duckchess_tests(bug_list_test.cpp)
