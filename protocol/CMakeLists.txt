duckchess_library(protocol PURE
  SOURCES answer_writer.cpp command_reader.cpp fen.cpp game.cpp note.cpp text.cpp unicode.cpp)
duckchess_tests(text_test.cpp)
