#include "search.hpp"

#include <algorithm>
#include <utility>

#include "edits.hpp"
#include "support/text/wire.hpp"

namespace duckchess {

Search::Search(Finding start, const GameOracle& oracle, OutOfTime out_of_time)
    : best_(std::move(start)),
      wanted_(best_.identity),
      oracle_(oracle),
      out_of_time_(std::move(out_of_time)) {}

Game Search::core() const {
  Game game = best_.game;
  game.commands.resize(best_.failure.after.value_or(game.commands.size()));
  return game;
}

Game Search::with_tail(Game candidate) const {
  const std::span all(best_.game.commands);
  std::ranges::copy(all.subspan(best_.failure.after.value_or(all.size())),
                    std::back_inserter(candidate.commands));
  return candidate;
}

bool Search::fails(Game candidate) { return run(with_tail(std::move(candidate))); }

bool Search::improves(Game candidate) { return improves_whole(with_tail(std::move(candidate))); }

bool Search::improves_whole(const Game& candidate) {
  return simpler(candidate, best_.game) && run(candidate) && best_.game == candidate;
}

bool Search::run(const Game& game) {
  const std::string key = to_wire(game);
  if (const auto known = tried_.find(key); known != tried_.end()) return known->second;
  if (out_of_time()) return false;
  ++runs_;
  const std::vector<Failure> failures = oracle_(game);
  const std::vector<Identity> identities = identify(game, failures);
  for (std::size_t i = 0; i < failures.size(); ++i) {
    if (!wanted_.covers(identities[i])) continue;
    if (simpler(game, best_.game)) best_ = {game, failures[i], identities[i]};
    return tried_[key] = true;
  }
  return tried_[key] = false;
}

bool Search::is_first_try(std::string_view tactic) {
  return std::exchange(last_tried_on_[tactic], best_.game) != best_.game;
}

bool Search::plausible(const Game& candidate) const {
  if (wanted_.suspects.empty()) return true;
  if (candidate.commands.empty()) return false;
  Identity predicted = best_.identity;
  predicted.suspects = deciding_rules(Board::of(candidate, candidate.commands.size() - 1),
                                      candidate.commands.back(), predicted.field);
  return wanted_.covers(predicted);
}

}  // namespace duckchess
