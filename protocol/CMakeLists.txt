duckchess_library(protocol PURE
  SOURCES answer_writer.cpp command_reader.cpp fen.cpp game.cpp text.cpp
  USES text)
duckchess_tests(text_test.cpp)
