duckchess_library(check COMMAND_ONLY
  SOURCES bug_search.cpp earlier_failures.cpp game_list.cpp killing_tests.cpp tally.cpp
  USES engine programs triage
  LINK ${fmt_library})
duckchess_tests(check_test.cpp)
