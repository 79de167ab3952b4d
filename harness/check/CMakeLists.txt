duckchess_library(check
  SOURCES bug_list.cpp bug_search.cpp game_list.cpp program_tester.cpp
  USES engine generate programs triage
  LINK ${fmt_library})
duckchess_tests(bug_list_test.cpp)
