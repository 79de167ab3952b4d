duckchess_library(copies COMMAND_ONLY
  SOURCES archive.cpp compiling.cpp copies.cpp facts.cpp kinds.cpp linked_code.cpp linking.cpp manifest.cpp planning.cpp project.cpp
          shipped.cpp steps.cpp
  USES system
  LINK PkgConfig::duckchess_re2
  HEADERS nlohmann_json::nlohmann_json)
duckchess_tests(copies_test.cpp)
