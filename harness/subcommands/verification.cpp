// Compares what is under test with the reference on every local situation. docs/verification.md says what
// that establishes.
#include "compare/situations.hpp"
#include "counting.hpp"
#include "fuzzing/hash_census.hpp"
#include "games/generate/mutator.hpp"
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
  const bool searches = std::ranges::any_of(
      request_kinds(), [&](const RequestKind& kind) { return kind.ask >= Ask::undo && own.has(kind.ask); });
  const std::optional<Board> board = searches ? std::optional<Board>(position) : std::nullopt;
  if (commands.size() > 1 || !own.has(Ask::play)) {
    begin();
    ask({Ask::moves});
    ask({Ask::perft, {}, 1});
    ask({Ask::captures});
    ask({Ask::quiets});
  }
  for (const Command command : own.has(Ask::play) ? commands : std::span<const Command>{}) {
    const bool on_a_copy = commands.size() > 1 && own.has(Ask::copy);
    const bool in_a_batch = own.has(Ask::batch) && !on_a_copy && script.size() % games_between_batches == 0;
    const auto look = [&](bool in_full) {
      for (const Ask each : {Ask::fen, Ask::consistent}) ask({each});
      if (in_full) ask({Ask::hash}), ask({Ask::inspect});
    };
    on_a_copy ? ask({Ask::copy}) : begin();
    // A valid move is worth every question, before it, after it, and once it has been taken back.
    const bool in_full = board && board->allows(command);
    if (board && !board->over() && commands.size() == 1)
      ask({.ask = Ask::attacks, .command = {command.to, {}}, .side = position.to_move});
    if (in_full && commands.size() == 1) ask({Ask::captures}), look(true);
    for (const Request each : {Request{Ask::gives_check, command}, {Ask::evasions}}) {
      if (in_full && own.has(each.ask) && !objection_to(each, *board)) ask(each);
    }
    ask({Ask::play, command});
    look(in_full && commands.size() == 1);
    if (in_full && own.has(Ask::undo))
      ask({Ask::undo}), look(commands.size() == 1), ask({Ask::play, command});
    if (in_full && commands.size() == 1 && !on_a_copy && (own.has(Ask::hash) || own.has(Ask::inspect)))
      script.push_back({board->after(command).position()}), look(true);
    if (on_a_copy) ask({Ask::drop});
    if (in_a_batch) begin(), ask({Ask::queue, command}), ask({Ask::batch});
  }
}

/// An item is one piece on one square. `situations` is told how many it holds.
Workers::Work situations_of(Enumerator enumerate, Asks own, Material material,
                            std::vector<std::uint64_t>& situations) {
  const auto script = [=, &situations](std::size_t item) {
    const Piece piece(all_sides[item % 2], all_kinds[item / 2 % all_kinds.size()]);
    const Square from = all_squares[item / 2 / all_kinds.size()];
    Script asked;
    std::uint64_t count = 0;
    const bool is_about_check = enumerate == each_check;  // A move list says nothing of that.
    enumerate(piece, from, [&](const Position& position, std::span<const Command> commands) {
      SquareSet named = from;
      for (const Command command : commands) named |= SquareSet(command.from) | command.to;
      add_situation(asked, material == Material::any ? position : fitted_to(material, position, named),
                    commands, own);
      count += own.has(Ask::play) || !is_about_check ? commands.size() : 0;
      return true;
    });
    situations[item] = count;
    return asked;
  };
  return {situations.size(), script};
}

/// Every content of every square must have a hash of its own, and some whole games get every question, for
/// what only earlier moves or a cache shows.
Workers::Work boards_and_games(const Abilities& abilities, Material material) {
  constexpr std::size_t games = 64;
  return {square_count + games, [=](std::size_t item) {
            if (item >= square_count) {
              Rng rng(item);
              return questions_about(fresh_game(rng, item % 2 == 0 ? Opening::usual : Opening::any, material),
                                     abilities, {.lists_every = 4})
                  .script;
            }
            Script asked(1);
            for (const char* const captains : {"8k/9/9/9/9/9/9/9/9/K8 w", "k8/9/9/9/9/9/9/9/9/8K b",
                                               "9/9/9/9/9/9/9/9/9/4K4 w", "4k4/9/9/9/9/9/9/9/9/9 b"}) {
              for (const Position& position : with_each_content(parse_fen(captains), all_squares[item])) {
                if (well_formed(position) && abilities.own.has(Ask::hash))
                  asked.push_back({position, {{Ask::position}, {Ask::hash}}});
              }
            }
            return asked;
          }};
}

std::optional<SeenFailure> look_for_clashes(HashCensus& census, Workers& workers) {
  Deadline last_start;
  const auto hear = [&](std::size_t item, const Script& asked, const Run& run) {
    census.hear(item, asked, run);
    if (census.finished()) last_start.cancel();
  };
  return workers.ask({census.finished() ? 0 : SIZE_MAX, [&](std::size_t item) { return census.script(item); },
                      hear, [&] { return census.clash(); }, &last_start},
                     {});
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
  // These come first, because a slow engine may take hours to reach what follows the stages.
  std::optional<SeenFailure> seen_failure =
      workers.ask(boards_and_games(facts.abilities, task.cases.material), {});
  std::vector<std::uint64_t> situations(all_sides.size() * all_kinds.size() * square_count);
  for (const auto& [enumerate, count] : stages) {
    if (seen_failure || interrupted()) break;
    Workers::Work work = situations_of(enumerate, facts.abilities.own, task.cases.material, situations);
    std::uint64_t& compared = result.counts[count];
    work.done = [&](std::size_t item, const Script& /*asked*/, const Run& run) {
      compared += run.failures.empty() ? situations[item] : 0;
      task.progress(Note({"comparing every local situation: stage {0}, {1} so far",
                          "正在比较每一种局部情形：第 {0} 阶段，目前 {1} 种"},
                         result.work.done + 1, compared));
    };
    seen_failure = workers.ask(work, {});
    result.work.done += interrupted() && !seen_failure ? 0 : 1;
  }
  if (counts && !seen_failure && !interrupted()) {
    TreeCounter counter(tested, workers, std::nullopt);
    std::uint64_t& sequences = result.counts[Count::sequences];
    for (const Branch& branch : perft_depth > 0 ? counter.divide(perft_depth) : std::vector<Branch>{})
      sequences += branch.leaves;
    seen_failure = counter.failure();
    result.work.done += counter.stopped() && !seen_failure ? 0 : 1;
  }
  HashCensus census(facts, task.cases.material);
  if (!seen_failure && !interrupted()) seen_failure = look_for_clashes(census, workers);
  if (census.positions() > 0) result.counts[Count::hashes] = census.positions();
  if ((!counts || !census.finished()) && interrupted())
    result.work.done = std::min<std::uint64_t>(result.work.done, stages.size() - 1);
  if (!seen_failure) seen_failure = facts.failed_when_met;
  if (seen_failure) {
    result.bugs = {triage(*seen_failure, tested,
                          {.shrink_seconds = usual_shrink_seconds,
                           .out = task.out,
                           .material = task.cases.material,
                           .in_any_field = true})};
  }
  result.seconds = watch.seconds();
  Report report{"verify"};
  task.add_result(report, result);
  return report;
}

}  // namespace duckchess
