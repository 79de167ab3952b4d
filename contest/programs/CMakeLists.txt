duckchess_library(programs
  SOURCES builder.cpp child_process.cpp compiling.cpp contest_program.cpp judging.cpp languages.cpp loose_reading.cpp program.cpp runner.cpp submissions.cpp supervisor.cpp tools.cpp
  USES run
  LINK ${fmt_library})
duckchess_tests(judging_test.cpp supervisor_test.cpp)
