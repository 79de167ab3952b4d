add_subdirectory(programs)
add_subdirectory(check)
duckchess_library(contest
  SOURCES checking.cpp grading.cpp test_files.cpp zip.cpp
  USES check commands
  LINK ${fmt_library})
duckchess_optimise_for_size(programs check contest)
