duckchess_library(fuzzing
  SOURCES blind_search.cpp campaign.cpp guided_search.cpp pruning.cpp schedule.cpp target_run.cpp
  USES triage
  LINK ${fmt_library})
duckchess_tests(campaign_test.cpp)
