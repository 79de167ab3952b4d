duckchess_library(programs
  SOURCES child_process.cpp command_line.cpp contest_program.cpp judging.cpp languages.cpp loose_reading.cpp program.cpp runner.cpp source_text.cpp starting.cpp submissions.cpp supervisor.cpp
  USES run
  LINK ${fmt_library})
duckchess_tests(judging_test.cpp supervisor_test.cpp)
