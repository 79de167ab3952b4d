#include "support.hpp"

#include <cstdlib>

#include "compare/examine.hpp"
#include "contest/programs/contest_program.hpp"
#include "duckchess/reference.hpp"

namespace duckchess::test {
namespace {

class Saboteur {
 public:
  explicit Saboteur(const Position& position = Reference().position(), Sabotage sabotage = {})
      : position_(position), sabotage_(std::move(sabotage)) {}
  explicit Saboteur(Sabotage sabotage) : Saboteur(Reference().position(), std::move(sabotage)) {}

  Answer play(Command command) {
    Reference honest(position_);
    Answer answer = honest.play(command);
    Position after = honest.position();
    if (sabotage_.play) sabotage_.play(position_, command, answer, after);
    position_ = after;
    return answer;
  }
  std::vector<Command> moves() const {
    std::vector<Command> moves = Reference(position_).moves();
    if (sabotage_.moves) sabotage_.moves(moves);
    return moves;
  }
  Position position() const { return position_; }
  bool consistent() const { return !sabotage_.inconsistent; }
  std::uint64_t perft(int depth) const {
    return reference_subject().start(position_)->perft(depth) + sabotage_.extra_leaves;
  }

 private:
  Position position_;
  Sabotage sabotage_;
};

}  // namespace

fs::path source_folder() { return DUCKCHESS_SOURCE; }
fs::path data_folder() { return DUCKCHESS_DATA; }

Game game(std::string_view commands, std::optional<Position> start) {
  Game made{start, {}};
  for (std::size_t at = 0; at < commands.size(); at += 5) {
    const auto digit = [&](std::size_t i) { return commands[at + i] - '0'; };
    made.commands.push_back({{digit(0), digit(1)}, {digit(2), digit(3)}});
  }
  return made;
}

std::vector<Subject> all_subjects() { return with_reference(subjects_under_test()); }

GameOracle flawed_oracle(const std::vector<flawed::Fault>& faults, std::optional<flawed::LostEntry> lost) {
  return [faults, lost](const Game& played) -> std::vector<Failure> {
    std::vector<std::array<int, 4>> commands;
    commands.reserve(played.commands.size());
    for (const auto [from, to] : played.commands) commands.push_back({from.x, from.y, to.x, to.y});
    try {
      const Transcript right = right_answers(played);
      const Reading reading = read_output(flawed::Solution(faults, lost).solve(commands), right);
      return judged({plays_of(played)}, Words{""}, right, reading).failures;
    } catch (const flawed::Crash&) {
      return {{.symptom = Symptom::crash}};
    }
  };
}

Subject sabotaged(const Sabotage& sabotage) { return make_subject<Saboteur>("saboteur", sabotage); }

GameOracle oracle_of(const Subject& subject) {
  return [&subject](const Game& played) {
    const Script script{plays_of(played)};
    Judge judge(script, {&subject.name, 1});
    for (Responder responder(subject); !judge.done();)
      judge.hear(responder.reply(judge.awaited(), played.start));
    return judge.take().failures;
  };
}

Scratch::Scratch() {
  std::string name = (fs::temp_directory_path() / "duckchess-test-XXXXXX").string();
  if (mkdtemp(name.data()) == nullptr) throw_errno(name);
  path = name;
}

Scratch::~Scratch() {
  std::error_code ignored;
  fs::remove_all(path, ignored);
}

}  // namespace duckchess::test
