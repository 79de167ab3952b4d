#include "games/generate/encoding.hpp"
#include "support/support.hpp"

namespace duckchess {
namespace {

TEST(Released, AFuzzersInputStandsForTheSameGameAsItDid) {
  std::size_t checked = 0;
  for (const fs::path& raw : list_folder(test::source_folder() / "tests/released/1/raw").files) {
    if (raw.has_extension()) continue;
    const Game game = test::case_at(raw.string() + ".in").game;
    EXPECT_TRUE(decode_game(read_file(raw), game.start ? Opening::any : Opening::usual) == game) << raw;
    ++checked;
  }
  EXPECT_EQ(checked, 6U);
}

TEST(Released, AListOfEarlierFailuresKeepsItsName) {
  EXPECT_EQ(hash_name("/tmp/x/r\n./flawed guard-kept-in-palace"), "ed2f85d490ed276c");
}

}  // namespace
}  // namespace duckchess
