// Uses the installed headers as version 1 had them, and exits 0 if they still mean the same.
#include <duckchess/engine.hpp>
#include <duckchess/game.hpp>
#include <duckchess/implementation.hpp>
#include <duckchess/reference.hpp>
#include <duckchess/text.hpp>
#include <duckchess/vocabulary.hpp>

using namespace duckchess;

namespace {

/// A Player written by hand needs no more members than these.
class Forwarder : public Player {
 public:
  std::unique_ptr<Player> clone() const override { return std::make_unique<Forwarder>(*this); }
  Answer play(Command command) override { return engine_.play(command); }
  std::vector<Answer> play_all(std::span<const Command> commands) override {
    std::vector<Answer> answers(commands.size());
    engine_.play(commands, answers);
    return answers;
  }
  std::vector<Command> moves() const override { return engine_.moves(); }
  Position position() const override { return engine_.position(); }
  bool consistent() const override { return engine_.consistent(); }
  std::uint64_t perft(int depth) const override { return engine_.perft(depth); }

 private:
  Engine engine_;
};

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
  const Subject by_hand{"by hand",
                        [](const std::optional<Position>&) { return std::make_unique<Forwarder>(); }};
  const Game game{std::nullopt, parse_commands("2\n0 0 5 0\n3 0 2 1\n")};
  bool same =
      contest_legal(game) && refuses_bad_text() && format_commands(game.commands) == "2\n0 0 5 0\n3 0 2 1\n";
  for (const Subject& subject :
       {by_hand, make_subject<Reference>("reference"), make_subject<Engine>("engine")}) {
    const std::unique_ptr<Player> player = subject.start(game.start);
    same = same && player->perft(3) == 80'066;
    const std::vector<Answer> answers = player->play_all(game.commands);
    const Position end = player->position();
    require_well_formed(end);
    same = same && parse_answers(format_answers(answers)) == answers &&
           parse_answer("red soldier;NA;no;no") == answers[1] && !answers[0].valid() &&
           parse_fen(to_fen(end)) == end && end.to_move == opponent(Side::red) &&
           end[Square(2, 1)] == Piece(Side::red, Kind::soldier) && letter(end[all_squares[0]]) == 'R' &&
           to_string(game.commands[1].to) == "(2,1)";
  }
  return same ? 0 : 1;
}
