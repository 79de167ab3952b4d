#include "support/support.hpp"
#include "support/text/unicode.hpp"

namespace duckchess {
namespace {

/// What is found among files with these names. Those with "ans", "out" or "OUT" in them hold an answer.
std::string found_among(std::initializer_list<std::string> names, const std::string& given = "") {
  const test::Scratch folder;
  for (const std::string& name : names) {
    const bool answers = lower_case(name).find("ans") != std::string::npos ||
                         lower_case(name).find("out") != std::string::npos;
    const char* const text = answers ? "Invalid command\n" : "1\n0 0 0 0\n";
    replace_file(folder.path / name, name == "a.out" ? "\177ELF\1" : text);
  }
  const FoundCases found = find_cases(std::array{(folder.path / given).string()});
  const auto name = [&](const fs::path& path) {
    return path.empty() ? "" : path.lexically_relative(folder.path).string();
  };
  std::string text;
  for (const CaseFiles& files : found.cases) text += name(files.input) + "+" + name(files.answers) + " ";
  for (const fs::path& path : found.unpaired) text += "unpaired:" + name(path) + " ";
  for (const fs::path& path : found.others) text += "other:" + name(path) + " ";
  return text;
}

TEST(Discovery, PairsTheNamesThatPeopleUse) {
  EXPECT_EQ(found_among({"1.in", "1.out", "2.IN", "2.ANS"}), "1.in+1.out 2.IN+2.ANS ");
  EXPECT_EQ(found_among({"Input1.txt", "output1.TXT", "2_in.txt", "2_ans.txt"}),
            "2_in.txt+2_ans.txt Input1.txt+output1.TXT ");
  EXPECT_EQ(found_among({"input/1.txt", "output/1.txt", "in/2.in", "out/2.out"}),
            "in/2.in+out/2.out input/1.txt+output/1.txt ");
  EXPECT_EQ(found_among({"1.in.txt", "1.ans.txt"}), "1.in.txt+1.ans.txt ");
}

TEST(Discovery, GivesAnswersToTheInputThatTheyBelongTo) {
  EXPECT_EQ(found_among({"1.in", "1.ans", "1.out"}), "1.in+1.ans other:1.out ");
  EXPECT_EQ(found_among({"A.in", "A.ans", "a.in", "a.out"}), "A.in+A.ans a.in+ other:a.out ");
}

TEST(Discovery, AccountsForWhatItDoesNotRead) {
  EXPECT_EQ(found_among({"1.in", "2.ans", "game.txt"}), "1.in+ unpaired:2.ans other:game.txt ");
}

TEST(Discovery, AnyFileOfACaseStandsForIt) {
  for (const char* given : {"input1.txt", "output1.txt"})
    EXPECT_EQ(found_among({"input1.txt", "output1.txt"}, given), "input1.txt+output1.txt ");
  EXPECT_EQ(found_among({"1.in", "1.ans", "1.out"}, "1.out"), "1.in+1.out ");
  EXPECT_EQ(found_among({"game.txt", "game.ans"}, "game.txt"), "game.txt+game.ans ");
}

}  // namespace
}  // namespace duckchess
