duckchess_library(under_test COMMAND_ONLY
  SOURCES crash_report.cpp embedded_engine.cpp engine_limits.cpp engine_under_test.cpp piped_engine.cpp request_counts.cpp stack.cpp symbols.cpp
          targets.cpp workers.cpp
  USES fuzzer_link copies saved_cases server
  LINK ${fmt_library} PkgConfig::duckchess_re2)
duckchess_tests(crash_report_test.cpp piped_engine_test.cpp stack_test.cpp workers_test.cpp)
