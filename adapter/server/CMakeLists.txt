duckchess_library(server
  SOURCES judge_stream.cpp line_server.cpp script_server.cpp server.cpp
  USES io requests)
duckchess_tests(server_test.cpp)
# A library of its own, so that only an engine's executable gets this main().
duckchess_library(server_main SOURCES main.cpp stack_log.cpp USES server)
# Only an engine with plugins gets this.
duckchess_library(plugins SOURCES plugins.cpp)
