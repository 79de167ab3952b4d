duckchess_library(programs COMMAND_ONLY
  SOURCES builder.cpp child_process.cpp compiling.cpp confinement.cpp contest_program.cpp ending.cpp languages.cpp loose_reading.cpp output.cpp program.cpp readable.cpp submissions.cpp supervisor.cpp system_calls.cpp tools.cpp
  USES under_test
  LINK ${fmt_library} PkgConfig::duckchess_re2 PkgConfig::duckchess_contest)
duckchess_tests(confinement_test.cpp output_test.cpp supervisor_test.cpp)
