duckchess_library(check
  SOURCES bug_list.cpp bug_search.cpp game_list.cpp program_tester.cpp
  USES engine programs triage
  LINK ${fmt_library})
