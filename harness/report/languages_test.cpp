// A Phrase does not compile without both languages. These tests look for English that went round it.

#include <gtest/gtest.h>

#include <regex>

#include "diagnose/sentences.hpp"
#include "games/generate/generator.hpp"
#include "report/explanation.hpp"
#include "report/words.hpp"

namespace duckchess {
namespace {

/// The same thing must be said in both languages, and the Chinese has no English word but names, code and
/// flags.
void expect_both_languages(const std::function<std::string()>& write) {
  static const std::regex kept(R"(`[^`]*`|--[\w-]+( contest)?|\.(ans|in)\b|perft|ptrace|LeakSanitizer)");
  static const std::regex word("[a-z]{2}");
  const std::string english = write();
  const InLanguage chosen(Language::chinese);
  const std::string chinese = write();
  EXPECT_FALSE(english.empty() || chinese.empty() || english == chinese) << english;
  EXPECT_TRUE(std::ranges::all_of(english, [](unsigned char byte) { return byte < 0x80; })) << english;
  EXPECT_FALSE(std::regex_search(std::regex_replace(chinese, kept, ""), word)) << chinese;
}

template <class Enum>
std::vector<Enum> up_to(Enum last) {
  std::vector<Enum> all;
  for (int i = 0; i <= static_cast<int>(last); ++i) all.push_back(static_cast<Enum>(i));
  return all;
}

TEST(Languages, EveryTitleIsInBoth) {
  for (const Symptom symptom : up_to(Symptom::garbled_reply))
    expect_both_languages([&] { return title({symptom, "SIGSEGV"}); });
  for (const Field field : up_to(Field::over))
    expect_both_languages([&] { return std::string(name_of(field)); });
  for (const Topic topic : up_to(Topic::state)) {
    for (const Kind kind : all_kinds)
      expect_both_languages([&] { return name_of(Rule{topic}) + name_of(Rule{topic, kind}); });
  }
}

TEST(Languages, EveryMistakeIsInBoth) {
  const auto expect_told = [](const RuleEdit& edit) {
    expect_both_languages([&] { return mistake_words({.rules = {edit}}); });
  };
  for (std::size_t i = 0; i < fact::count; ++i) {
    const bool is_offset = facts()[i].type >= Fact::Type::step;
    expect_told({.effect = RuleEdit::Effect::refuses, .conditions = {{i, is_offset ? code_of({1, 2}) : 0}}});
  }
  for (const bool of_moves : {false, true}) {
    for (const Field field : answer_fields)
      expect_told({.effect = RuleEdit::Effect::reports, .field = field, .said = of_moves});
    for (Objections waived = 1; waived <= objection::game_over; waived *= 2)
      expect_told({RuleEdit::Effect::overlooks, of_moves, true, waived});
  }
}

TEST(Languages, EveryExplanationIsInBoth) {
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    Rng rng(seed);
    Board board = Board::of({});
    for (const Command command : generate_game(rng, {.commands = 150, .off_board = true}).commands) {
      const auto field = static_cast<Field>(rng.below(7));
      expect_both_languages([&] { return explain(board, command, field).why; });
      board.play(command);
    }
  }
}

TEST(Languages, AnErrorIsInBothAndAFilesNameIsNeverTranslated) {
  const InLanguage chosen(Language::chinese);
  try {
    parse_commands("3\n0 0 1 0", "it is empty");
    FAIL();
  } catch (const InputError& error) {
    EXPECT_STREQ(error.what(), "it is empty:1: the count is 3, but the input holds 1 command");
    EXPECT_EQ(note_of(error).text(), "it is empty:1：指令条数写的是 3，但输入里有 1 条指令");
  }
}

TEST(Languages, AValueThatLooksLikeASlotStaysText) {
  EXPECT_EQ(say({"{1} and {0}", "{0}和{1}"}, "{1}", 1234), "1,234 and {1}");
}

}  // namespace
}  // namespace duckchess
