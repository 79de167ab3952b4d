// Compares what is under test with the reference on every local situation. docs/verification.md says what
// that establishes.
#include "compare/situations.hpp"
#include "counting.hpp"
#include "task.hpp"

namespace duckchess {
namespace {

using Enumerator = bool (*)(Piece, Square, const Comparison&);

/// Tries each command on its own in the position. Where there are several, it is worth more questions.
void add_situation(Script& script, const Position& position, std::span<const Command> commands, Asks own) {
  const auto ask = [&](Request request) {
    if (own.has(request.ask)) script.back().requests.push_back(request);
  };
  const auto begin = [&] { script.push_back({position}), script.back().requests.reserve(4); };
  constexpr std::size_t games_between_batches = 16;
  if (commands.size() > 1 || !own.has(Ask::play)) {
    begin();
    ask({Ask::moves});
    ask({Ask::perft, {}, 1});
  }
  for (const Command command : own.has(Ask::play) ? commands : std::span<const Command>{}) {
    const bool on_a_copy = commands.size() > 1 && own.has(Ask::copy);
    const bool in_a_batch = own.has(Ask::batch) && !on_a_copy && script.size() % games_between_batches == 0;
    on_a_copy ? ask({Ask::copy}) : begin();
    ask({Ask::play, command});
    ask({Ask::fen});
    ask({Ask::consistent});
    if (on_a_copy) ask({Ask::drop});
    if (in_a_batch) begin(), ask({Ask::queue, command}), ask({Ask::batch});
  }
}

/// An item is one piece on one square.
Workers::Work situations_of(Enumerator enumerate, Asks own, Material material,
                            std::atomic<std::uint64_t>& situations) {
  const auto script = [=, &situations](std::size_t item) {
    const Piece piece(all_sides[item % 2], all_kinds[item / 2 % all_kinds.size()]);
    const Square from = all_squares[item / 2 / all_kinds.size()];
    Script asked;
    std::uint64_t count = 0;
    enumerate(piece, from, [&](const Position& position, std::span<const Command> commands) {
      SquareSet named = from;
      for (const Command command : commands) named |= SquareSet(command.from) | command.to;
      add_situation(asked, material == Material::any ? position : fitted_to(material, position, named),
                    commands, own);
      count += commands.size();
      return true;
    });
    situations += count;
    return asked;
  };
  return {all_sides.size() * all_kinds.size() * square_count, script};
}

}  // namespace

Report verify(const Task& task, UnderTest& tested, int perft_depth) {
  constexpr std::array<std::pair<Enumerator, Count>, 3> stages{{{each_check, Count::checks},
                                                                {each_command, Count::commands},
                                                                {each_surrounding, Count::surroundings}}};
  const Stopwatch watch;
  const UnderTest::Facts& facts = tested.facts();
  const bool counts = facts.known.has(Ask::perft);
  Result result{.name = "verify",
                .work = {Work::Unit::stages, stages.size() + (counts ? 1 : 0), 0, Stop::first_bug}};
  if (!counts)
    result.notes.push_back(Note({"the engine does not know `perft`, so no sequences were compared",
                                 "引擎不支持 `perft`，因此没有比较着法序列"}));

  Workers workers(tested, task.jobs);
  std::optional<Sighting> sighting;
  std::atomic<std::uint64_t> situations;
  for (const auto& [enumerate, count] : stages) {
    if (sighting || interrupted()) break;
    Workers::Work work = situations_of(enumerate, facts.abilities.own, task.cases.material, situations);
    work.done = [&](auto&&...) {
      task.progress(Note({"comparing every local situation: stage {0}, {1} so far",
                          "正在比较每一种局部情形：第 {0} 阶段，目前 {1} 种"},
                         result.work.done + 1, situations.load()));
    };
    sighting = workers.ask(work, {});
    result.counts[count] = situations.exchange(0);
    result.work.done += interrupted() && !sighting ? 0 : 1;
  }
  if (counts && !sighting && !interrupted()) {
    TreeCounter counter(tested, workers, std::nullopt);
    std::uint64_t& sequences = result.counts[Count::sequences];
    for (const Branch& branch : perft_depth > 0 ? counter.divide(perft_depth) : std::vector<Branch>{})
      sequences += branch.leaves;
    sighting = counter.failure();
    result.work.done += counter.stopped() && !sighting ? 0 : 1;
  }
  if (!sighting) sighting = facts.failed_when_met;
  if (sighting) {
    const std::vector<Game> known = load_short_games(task.installation.data / "corpus");
    const Deadline endless;
    result.bugs = {triage(*sighting, tested,
                          {.shrink_seconds = usual_shrink_seconds,
                           .known = known,
                           .out = task.out,
                           .material = task.cases.material,
                           .end = &endless})};
  }
  result.seconds = watch.seconds();
  Report report{"verify"};
  task.add_result(report, result);
  return report;
}

}  // namespace duckchess
