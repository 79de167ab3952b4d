duckchess_library(programs
  SOURCES attendant.cpp command_line.cpp error_log.cpp judging.cpp launch.cpp process_tree.cpp program.cpp
          referee.cpp starting.cpp submissions.cpp supervisor.cpp
  USES shrink
  LINK ${fmt_library})
duckchess_tests(judging_test.cpp)
