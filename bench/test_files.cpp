// bench-test-files SEED FOLDER...: how many random faults in the rules the saved games of each folder catch.
// A fault makes one kind of piece go wrong, in a move, in check or in what is reported, under one or two
// conditions that some random game meets.
#include <fmt/format.h>

#include "diagnose/evidence.hpp"
#include "games/generate/generator.hpp"
#include "saved_cases/cases.hpp"

namespace duckchess {
namespace {

std::vector<PlayedGame> rightly_played(const std::vector<Game>& games) {
  std::vector<PlayedGame> played;
  played.reserve(games.size());
  for (const Game& game : games) played.push_back({game, right_answers(game)});
  return played;
}

std::optional<RuleEdit> random_fault(const Ply& ply, Rng& rng) {
  using enum RuleEdit::Effect;
  const bool of_check = rng.chance(50);
  const std::vector<Question> questions =
      of_check ? possible_checks(*ply.after, {}) : std::vector{ply.move()};
  if (questions.empty()) return std::nullopt;
  const Question& seed = rng.pick(questions);
  const Objections objections = objections_to(seed);
  if (objections != 0 && objections != objection::blocked && objections != objection::own_piece)
    return std::nullopt;
  RuleEdit fault{objections == 0 ? refuses : overlooks, !of_check, of_check, objections};
  if (fault.of_moves && objections == 0 && ply.before->board[ply.command.to] && rng.chance(50))
    fault = {.effect = reports, .of_moves = true, .field = Field::captured, .said = true};
  fault.conditions = {{fact::kind, facts()[fact::kind].value(seed)}};
  for (const std::size_t wanted = rng.between(2, 3); fault.conditions.size() < wanted;) {
    const std::size_t which = 1 + rng.below(fact::count - 1);
    if (const int value = facts()[which].value(seed); value >= 0) fault.conditions.push_back({which, value});
  }
  return departures(ply, {&fault, 1}) != 0 ? std::optional(fault) : std::nullopt;
}

void run(std::uint64_t seed, std::span<char* const> folders) {
  constexpr std::size_t count = 20'000;
  Rng rng(seed);
  std::vector<Game> games(100);
  for (Game& game : games) game = generate_game(rng, {});
  const std::vector<PlayedGame> random_games = rightly_played(games);
  const Evidence seeds(random_games, {});
  std::vector<RuleEdit> faults;
  while (faults.size() < count) {
    // Captures are few, and as likely to go wrong as any other move.
    const Observation& seen = rng.pick(seeds.all());
    if (!seen.said.captured && !rng.chance(8)) continue;
    if (const std::optional<RuleEdit> fault = random_fault(seen.ply, rng)) faults.push_back(*fault);
  }
  for (const char* const folder : folders) {
    const std::vector<PlayedGame> files = rightly_played(load_games(folder));
    const Evidence shown(files, {});
    const auto caught = std::ranges::count_if(faults, [&](const RuleEdit& fault) {
      return std::ranges::any_of(
          shown.all(), [&](const Observation& seen) { return departures(seen.ply, {&fault, 1}) != 0; });
    });
    fmt::print("{} of {} are caught by {}\n", caught, count, folder);
  }
}

}  // namespace
}  // namespace duckchess

// NOLINTNEXTLINE(bugprone-exception-escape): an uncaught exception is report enough for a benchmark.
int main(int argc, char** argv) {
  if (argc < 3) return 2;
  duckchess::run(std::stoull(argv[1]), {argv + 2, argv + argc});
}
