# The generators and a seeded main() also serve the unit tests. Nothing refers to the properties by name, so
# whatever wants them must link the whole archive.
duckchess_library(props
  SOURCES generators.cpp main.cpp
  USES channel shrink
  LINK GTest::gtest rapidcheck
  EXPORT duckchess-props)
duckchess_library(properties
  SOURCES properties.cpp
  USES props
  LINK GTest::gtest rapidcheck
  EXPORT duckchess-props)
target_compile_options(duckchess_properties PRIVATE -O0)
