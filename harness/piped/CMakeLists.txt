duckchess_library(piped
  SOURCES piped_fuzzing.cpp piped_subject.cpp piped_tester.cpp
  USES fuzzing programs
  LINK ${fmt_library})
