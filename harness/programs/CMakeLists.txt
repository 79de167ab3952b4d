duckchess_library(programs
  SOURCES command_line.cpp judging.cpp languages.cpp loose_reading.cpp program.cpp runner.cpp source_text.cpp starting.cpp submissions.cpp
  USES os report
  LINK ${fmt_library})
duckchess_tests(judging_test.cpp)
