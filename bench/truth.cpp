// bench-truth SOURCE SEED SECONDS JOBS: prints what `check --json` does, and then scores the mistakes that it
// states against the program, on games that it never saw.
#include <fmt/format.h>

#include "contest/check/bug_search.hpp"
#include "contest/programs/builder.hpp"
#include "diagnose/evidence.hpp"
#include "games/generate/generator.hpp"
#include "games/generate/shapes.hpp"
#include "games/generate/sweep.hpp"
#include "report/documents.hpp"
#include "triage/oracle.hpp"

namespace duckchess {
namespace {

void run(const fs::path& source, std::uint64_t seed, double seconds, int jobs) {
  constexpr std::size_t new_games = 150;
  Builder builder({}, jobs);
  ContestProgram program(builder.submission(source), builder.supervisors(), {});
  const Result result =
      search_for_bugs(program, GameList(DUCKCHESS_DATA, seed), {seconds}, [](const Note&) {});
  Edits stated;
  for (const Bug& bug : result.bugs) {
    if (bug.cause && bug.cause->edits) stated.add(*bug.cause->edits);
  }
  const Deadline endless;
  const Transcriber answers_to = Oracle(program, endless, {}).transcriber();
  std::size_t answers = 0;
  std::size_t failed = 0;
  for (std::size_t i = 0; i < new_games && !stated.empty(); ++i) {
    Rng rng(~seed, i);
    Game game = i % 3 == 0 ? sweep_game(rng.below(sweep_count), rng) : generate_game(rng, {});
    // Half are kept in step, so that a gross mistake does not hide the rest of the game.
    if (i % 2 == 0) game = avoiding(stated, game);
    const PlayedGame played{game, answers_to(game)};
    const Evidence evidence({&played, 1}, stated);
    answers += evidence.all().size();
    failed += std::ranges::count_if(evidence.all(), &Observation::surprises);
  }
  fmt::print(R"({{"answers": {}, "not_predicted": {}, "report": {}}})", answers, failed,
             to_json({"check", seed, {result}}));
}

}  // namespace
}  // namespace duckchess

// NOLINTNEXTLINE(bugprone-exception-escape): an uncaught exception is report enough for a benchmark.
int main(int argc, char** argv) {
  if (argc != 5) return 2;
  duckchess::run(argv[1], std::stoull(argv[2]), std::stod(argv[3]), std::stoi(argv[4]));
}
