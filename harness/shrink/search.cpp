#include "search.hpp"

#include <algorithm>

#include "edits.hpp"
#include "generate/encoding.hpp"

namespace duckchess {

Search::Search(Finding start, const Oracle& oracle, const Deadline& deadline)
    : best_(std::move(start)),
      oracle_(oracle),
      deadline_(deadline),
      first_suspects_(best_.identity.suspects) {}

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

std::optional<Identity> Search::match(const Identity& other) const {
  std::optional<Identity> both = best_.identity.common(other);
  if (!both || both->suspects.empty() || both->suspects.back().topic != Topic::no_attacker) return both;
  // A blocked threat that was not there at first might be another bug's culprit.
  const bool new_suspect = std::ranges::any_of(
      other.suspects, [&](Rule rule) { return std::ranges::count(first_suspects_, rule) == 0; });
  const bool lost_the_last = both->suspects.size() == 1 && best_.identity.suspects.size() > 1;
  return new_suspect || (lost_the_last && !released_) ? std::nullopt : both;
}

bool Search::run(const Game& game) {
  const std::string key = exact_bytes(game);
  if (const auto known = tried_.find(key); known != tried_.end()) return known->second;
  if (out_of_time()) return false;
  ++runs_;
  const std::vector<Failure> failures = oracle_(game);
  const std::vector<Identity> identities = identify(game, failures);
  for (std::size_t i = 0; i < failures.size(); ++i) {
    const std::optional<Identity> both = match(identities[i]);
    if (!both) continue;
    if (simpler(game, best_.game)) best_ = {game, failures[i], *both};
    return tried_[key] = true;
  }
  return tried_[key] = false;
}

bool Search::plausible(const Game& candidate) const {
  if (best_.identity.suspects.empty()) return true;
  if (candidate.commands.empty()) return false;
  Identity predicted = best_.identity;
  predicted.suspects = deciding_rules(Board::of(candidate, candidate.commands.size() - 1),
                                      candidate.commands.back(), predicted.field);
  return match(predicted).has_value();
}

bool Search::holds_blocked_threat() const {
  const std::vector<Rule>& suspects = best_.identity.suspects;
  return !released_ && suspects.size() >= 2 && suspects.back().topic == Topic::no_attacker;
}

bool Search::release_blocked_threat() {
  if (!holds_blocked_threat()) return false;
  released_ = true;
  tried_.clear();
  return true;
}

void Search::release_if_fails(const Game& unthreatened) {
  const std::vector<Failure> failures = oracle_(unthreatened);
  const auto last = std::ranges::find(failures, unthreatened.commands.size(), &Failure::after);
  if (last == failures.end()) return;
  const std::optional<Identity> both = best_.identity.common(identify(unthreatened, {*last}).front());
  if (both && release_blocked_threat()) best_.identity = *both;
}

}  // namespace duckchess
