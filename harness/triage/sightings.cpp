#include "sightings.hpp"

#include "games/rules/rng.hpp"
#include "games/rules/symmetry.hpp"
#include "same_bug.hpp"

namespace duckchess {
namespace {

/// Only what that bug's case asks, so that no third bug comes first.
Abilities abilities_to_show(const Bug& bug, const Oracle& oracle) {
  Abilities abilities = oracle.tested().facts().abilities;
  Asks asks = requests_in(bug.script());
  asks.add(Ask::play);
  abilities.own.keep_only(asks);
  std::erase_if(abilities.actions, [&](Action each) { return each != bug.failure().request.action; });
  return abilities;
}

std::optional<Case> sighting_of(const Bug& bug, Script script, const Oracle& oracle) {
  Place unused;
  script = with_close_questions(script, abilities_to_show(bug, oracle), unused);
  const Run run = oracle.in(bug.failure().variant)
                      .run(script, {.purpose = RunSettings::Purpose::chase, .chased = bug.failure().symptom});
  if (run.failures.empty() || !run.failures[0].is_placed) return std::nullopt;
  Case seen{std::move(script), run.failures[0]};
  if (!may_be_taken_for(bug, seen)) return std::nullopt;
  return seen;
}

/// A line of moves such as a search would go down, with captures first. It is taken back and begun again if
/// that can be asked, and its end is then set up afresh.
void add_line(Script& script, const Position& start, std::size_t plies, Asks asks, Rng& rng) {
  Board board(start);
  Game line{start, {}};
  while (line.commands.size() < plies && board.move_count() > 0) {
    std::vector<Command> moves = board.moves();
    rng.shuffle(moves);
    const auto capture =
        std::ranges::find_if(moves, [&](Command move) { return static_cast<bool>(board[move.to]); });
    board.move(line.commands.emplace_back(capture != moves.end() && rng.chance(80) ? *capture : moves[0]));
  }
  std::vector<Request>& requests = script.emplace_back(plays_of(line)).requests;
  if (asks.has(Ask::undo) && !line.commands.empty()) {
    requests.insert(requests.end(), line.commands.size(), {Ask::undo});
    requests.push_back({Ask::play, line.commands[0]});
  }
  script.push_back({board.position()});
}

}  // namespace

bool is_a_wrong_hash(const Failure& failure) {
  return failure.request.ask == Ask::hash && failure.symptom == Symptom::invariant;
}

/// Whether a stale hash is first noticed as that of another position is chance.
bool may_be_taken_for(const Bug& bug, const Case& failing) {
  return looks_like(bug, failing) || (is_a_wrong_hash(bug.failure()) && is_a_wrong_hash(failing.failure));
}

std::optional<Case> sighting_on_the_way(const Bug& bug, const Case& host, const Oracle& oracle) {
  const Ask own = host.failure.request.ask;
  Script script = host.script;
  for (GameScript& game : script)
    std::erase_if(game.requests,
                  [&](Request each) { return each.ask == own && only_looks(own) && own != Ask::act; });

  // A value is judged by what objects say that are set up afresh.
  const Position end = followed(script.back(), script.back().requests.size() - 1).board().position();
  script.push_back({end});
  script.push_back({Symmetry{.flip = true}(end)});
  return sighting_of(bug, script, oracle);
}

std::optional<Case> sighting_in(const Position& asked_in, std::size_t plies, const Bug& bug,
                                const Oracle& oracle) {
  constexpr int lines_of_each_side = 300;
  const Abilities abilities = abilities_to_show(bug, oracle);
  Script script;
  Rng rng(0);
  for (const Position& position : {asked_in, with_turn_passed(asked_in)}) {
    std::ranges::move(questions_about({position, {}}, abilities, {.replay_every = 0}),
                      std::back_inserter(script));
    if (!abilities.own.has(Ask::play)) continue;
    for (const Command move : Board(position).moves()) script.push_back(plays_of({position, {move}}));
    for (int left = plies > 1 ? lines_of_each_side : 0; left > 0; --left)
      add_line(script, position, 1 + rng.below(plies), abilities.own, rng);
  }
  return sighting_of(bug, script, oracle);
}

std::optional<Case> sighting_in_its_place(const Bug& bug, const Case& host, Command move,
                                          const Oracle& oracle) {
  Script script = cut_after(host.script, host.failure.at);
  const Ask ask = bug.failure().request.ask;
  script.back().requests.back() = {ask, kind_of(ask).takes == RequestKind::Takes::command ? move : Command{}};
  return sighting_of(bug, script, oracle);
}

}  // namespace duckchess
