duckchess_library(fuzzing COMMAND_ONLY
  SOURCES bare_scripts.cpp blind_search.cpp campaign.cpp guided_search.cpp hash_census.cpp leaning.cpp line_coverage.cpp
          pruning.cpp scope.cpp search.cpp target_run.cpp
  USES triage
  LINK ${fmt_library})
duckchess_tests(campaign_test.cpp)
