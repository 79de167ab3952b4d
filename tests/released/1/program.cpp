// Uses the documented names of the installed headers as version 1 had them, and exits 0 if they still mean
// the same.
#include <duckchess/engine.hpp>
#include <duckchess/game.hpp>
#include <duckchess/implementation.hpp>
#include <duckchess/reference.hpp>
#include <duckchess/text.hpp>
#include <duckchess/vocabulary.hpp>

using namespace duckchess;

namespace {

bool refuses_bad_text() {
  try {
    parse_fen("9 w", "a name");
  } catch (const InputError&) {
    return true;
  }
  return false;
}

}  // namespace

// NOLINTNEXTLINE(bugprone-exception-escape): an exception fails the test, as it should.
int main() {
  static_assert(Implementation<Reference> && Implementation<Engine>);
  static_assert(rows * columns == square_count && contest_command_limit == 1000 &&
                held_command_limit == 10'000'000);
  const Game game{std::nullopt, parse_commands("2\n0 0 5 0\n3 0 2 1\n")};
  bool same =
      contest_legal(game) && refuses_bad_text() && format_commands(game.commands) == "2\n0 0 5 0\n3 0 2 1\n";
  make_subject<Reference>("reference");
  const auto play = [&](auto player) {
    std::vector<Answer> answers;
    answers.reserve(game.commands.size());
    for (const Command command : game.commands) answers.push_back(player.play(command));
    const Position end = player.position();
    require_well_formed(end);
    same = same && parse_answers(format_answers(answers)) == answers &&
           parse_answer("red soldier;NA;no;no") == answers[1] && !answers[0].valid() &&
           parse_fen(to_fen(end)) == end && end.to_move == opponent(Side::red) &&
           end[Square(2, 1)] == Piece(Side::red, Kind::soldier) && letter(end[all_squares[0]]) == 'R' &&
           to_string(game.commands[1].to) == "(2,1)";
  };
  play(Reference());
  play(Engine());
  return same ? 0 : 1;
}
