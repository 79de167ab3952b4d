duckchess_library(programs
  SOURCES child_process.cpp contest_program.cpp judging.cpp languages.cpp loose_reading.cpp program.cpp runner.cpp source_text.cpp submissions.cpp supervisor.cpp
  USES run
  LINK ${fmt_library})
duckchess_tests(judging_test.cpp supervisor_test.cpp)
