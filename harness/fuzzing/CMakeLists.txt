duckchess_library(fuzzing COMMAND_ONLY
  SOURCES blind_search.cpp campaign.cpp guided_search.cpp hash_census.cpp pruning.cpp search.cpp target_run.cpp
  USES triage
  LINK ${fmt_library})
duckchess_tests(campaign_test.cpp)
