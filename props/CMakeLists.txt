# For a user's own properties.
duckchess_library(generators
  SOURCES generators.cpp
  USES fuzzer_link shrink
  EXPORT duckchess-props)
target_link_libraries(duckchess_generators PUBLIC GTest::gtest rapidcheck)

# A seeded main(), which also serves the unit tests. Nothing refers to the properties by name, so whatever wants them
# must link the whole archive.
duckchess_library(props
  SOURCES main.cpp
  USES generators
  EXPORT duckchess-props)
duckchess_library(properties
  SOURCES properties.cpp
  USES props
  EXPORT duckchess-props)
target_compile_options(duckchess_properties PRIVATE -O0)
