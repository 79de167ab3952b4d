#include "failure.hpp"

#include <algorithm>

#include "duckchess/text.hpp"
#include "games/rules/names.hpp"

namespace duckchess {

std::string to_string(const Shown& shown) {
  if (const auto* const answer = std::get_if<Answer>(&shown)) return to_string(*answer);
  if (const auto* const position = std::get_if<Position>(&shown)) return to_fen(*position);
  const auto* const line = std::get_if<std::string>(&shown);
  return line != nullptr ? *line : "";
}

Failure wrong_answer(std::size_t after, Answer expected, Answer actual) {
  return {.after = after, .field = differing_field(expected, actual), .expected = expected, .actual = actual};
}

std::vector<Note> differences(const Position& expected, const Position& actual) {
  constexpr std::size_t most_named = 4;
  std::vector<Note> notes;
  if (actual.to_move != expected.to_move)
    notes.push_back(Note({"it is {0}'s turn, but should be {1}'s", "现在轮到{0}，但应当轮到{1}"},
                         Note::of([&] { return word_for(actual.to_move); }),
                         Note::of([&] { return word_for(expected.to_move); })));
  for (const Square square : all_squares) {
    if (actual[square] != expected[square] && notes.size() < most_named)
      notes.push_back(Note({"{0} holds {1}, but should hold {2}", "{0} 上实际是{1}，应当是{2}"}, square,
                           Note::of([&] { return a_piece(actual[square]); }),
                           Note::of([&] { return a_piece(expected[square]); })));
  }
  return notes;
}

std::vector<Failure> wrong_answers(std::size_t after, Answer expected, Answer actual) {
  std::vector<Failure> failures;
  for (const Field field : differing_fields(expected, actual))
    failures.push_back({.after = after, .field = field, .expected = expected, .actual = actual});
  return failures;
}

Identity identity_of(const Failure& failure) {
  const bool is_an_answer = failure.symptom == Symptom::wrong_answer;
  return {.symptom = failure.symptom,
          .name = failure.name,
          .field = is_an_answer ? failure.field : Field::none,
          .site = failure.site,
          .is_unreadable = is_an_answer && !is_readable_answer(failure)};
}

std::vector<Identity> identify(const Game& game, const std::vector<Failure>& failures) {
  std::vector<Identity> identities;
  Board board = Board::of(game);
  std::size_t played = 0;
  for (const Failure& failure : failures) {
    Identity& identity = identities.emplace_back(identity_of(failure));
    if (failure.symptom != Symptom::wrong_answer || !failure.after) continue;
    while (played + 1 < *failure.after) board.play(game.commands[played++]);
    identity.suspects = deciding_rules(board, game.commands[played], identity.field);
  }
  return identities;
}

Finding finding_of(Game game, const Failure& failure) {
  Identity identity = identify(game, {failure}).front();
  return {std::move(game), failure, std::move(identity)};
}

bool expects_wrong_answer(const Finding& finding) {
  const auto* const expected = std::get_if<Answer>(&finding.failure.expected);
  return expected != nullptr &&
         *expected != right_answers(finding.game).at(finding.failure.after.value_or(0) - 1);
}

std::optional<Finding> first_finding(const Game& game, const GameOracle& oracle) {
  const std::vector<Failure> failures = oracle(game);
  return failures.empty() ? std::nullopt : std::optional(finding_of(game, failures.front()));
}

}  // namespace duckchess
