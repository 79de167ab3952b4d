duckchess_library(programs
  SOURCES builder.cpp child_process.cpp compiling.cpp contest_program.cpp ending.cpp languages.cpp loose_reading.cpp output.cpp program.cpp submissions.cpp supervisor.cpp tools.cpp
  USES run
  LINK ${fmt_library})
duckchess_tests(output_test.cpp supervisor_test.cpp)
