duckchess_library(props
  SOURCES generators.cpp properties.cpp
  USES report
  LINK GTest::gtest rapidcheck
  EXPORT duckchess-props)
