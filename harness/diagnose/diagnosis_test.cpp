#include "diagnose/diagnosis.hpp"

#include <map>

#include "diagnose/describing.hpp"
#include "support/support.hpp"

namespace duckchess {
namespace {

using flawed::Fault;

/// The first sentence of each mistake that is found from the beginning of the suite.
std::vector<std::string> mistakes_of(const Transcriber& program) {
  static const std::vector<Game> suite = load_games(test::source_folder() / "corpus/suite");
  Diagnosis diagnosis(program);
  for (const Game& game : suite) {
    const Game clear = avoiding(diagnosis.edits(), game);
    diagnosis.add(clear, program(clear));
    if (&game == &suite[3] || &game == &suite.back()) diagnosis.revise([] { return false; });
  }
  std::vector<std::string> sentences;
  for (Mistake mistake : diagnosis.mistakes()) {
    put_in_words(mistake.cause, mistake.findings.at(0));
    const std::string text = mistake.cause.mistake.text();
    sentences.push_back(text.substr(0, text.find('\n')));
  }
  std::ranges::sort(sentences);
  return sentences;
}

Transcriber flawed_program(const std::vector<Fault>& faults) {
  return [faults](const Game& game) {
    std::vector<std::array<int, 4>> commands;
    commands.reserve(game.commands.size());
    for (const auto [from, to] : game.commands) commands.push_back({from.x, from.y, to.x, to.y});
    return parse_answers(flawed::Solution(faults).solve(commands));
  };
}

TEST(Diagnosis, NamesEachSortOfMistakeInOneSentence) {
  const std::map<Fault, std::string> sentences{
      {Fault::elephant_check_ignores_leg, "The elephant gives check though it is blocked."},
      {Fault::captain_never_checks, "The captain gives no check."},
      {Fault::car_takes_own_piece, "The car may take its own side's piece."},
      {Fault::moves_after_end, "A piece may move after the end."},
      {Fault::only_the_mover_checks, "A piece gives no check when the other side has just moved."},
      {Fault::moving_into_check_refused,
       "A piece cannot move when the move leaves its own captain attacked."},
      {Fault::source_not_cleared, "A piece that moves also stays on the square that it left."},
      {Fault::invalid_passes_turn, "An invalid command passes the turn."},
      {Fault::turn_not_passed, "A move does not pass the turn."}};
  for (const auto& [fault, sentence] : sentences)
    EXPECT_EQ(mistakes_of(flawed_program({fault})), std::vector{sentence});
}

TEST(Diagnosis, SaysNothingOfAMistakeThatNoPlainEditPredicts) {
  for (const Fault fault :
       {Fault::car_check_scan_gives_up, Fault::captured_name_sticks, Fault::double_check_cancels})
    EXPECT_EQ(mistakes_of(flawed_program({fault})), std::vector<std::string>{""}) << static_cast<int>(fault);
}

TEST(Diagnosis, FindsNoMistakeInARightProgram) { EXPECT_TRUE(mistakes_of(flawed_program({})).empty()); }

TEST(Diagnosis, OneMistakeHidesNoOther) {
  const std::vector<std::string> found = mistakes_of(flawed_program(
      {Fault::horse_legs_diagonal, Fault::elephant_check_ignores_leg, Fault::captain_never_checks}));
  ASSERT_EQ(found.size(), 3U);
  for (const char* const piece : {"captain", "elephant", "horse"})
    EXPECT_EQ(std::ranges::count_if(
                  found, [&](const std::string& each) { return each.find(piece) != std::string::npos; }),
              1)
        << piece;
}

TEST(Diagnosis, SeesThatXAndYAreSwapped) {
  const Transcriber swapped = [](Game game) {
    for (Command& command : game.commands)
      command = {{command.from.y, command.from.x}, {command.to.y, command.to.x}};
    return right_answers(game);
  };
  EXPECT_EQ(mistakes_of(swapped),
            std::vector<std::string>{"The coordinates are swapped: x is the row, and y is the column."});
}

TEST(Diagnosis, BlamesNothingForAnswersThatFollowNoRule) {
  const Transcriber noisy = [](const Game& game) {
    Transcript answers = right_answers(game);
    std::uint64_t history = 0;
    for (std::size_t i = 0; i < answers.size(); ++i) {
      history = Rng(history + game.commands[i].to.index()).next();
      if (answers[i].valid() && history % 50 == 0) answers[i].check = !answers[i].check;
    }
    return answers;
  };
  EXPECT_EQ(mistakes_of(noisy), std::vector<std::string>{""});
}

}  // namespace
}  // namespace duckchess
