duckchess_library(piped
  SOURCES piped_engine.cpp piped_fuzzing.cpp piped_subject.cpp piped_tester.cpp serve.cpp
  USES fuzzing programs
  LINK ${fmt_library})
