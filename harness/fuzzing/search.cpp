// Which build is searched next, in which way, and for how long. The turns go round a list and grow, so that
// each has an early one and a long search spends little on starting.
#include <cmath>
#include <set>

#include "blind_search.hpp"
#include "guided_search.hpp"
#include "support/system/parallel.hpp"

namespace duckchess {
namespace {

struct Turn {
  Variant variant;
  double share;
  std::optional<FuzzTarget> target{};  ///< With none, the search is blind.
};

/// How long each kind of turn is, beside the others.
struct Shares {
  double fast_target = 0;
  double sanitized_target = 0;
  double shipped;
  double other_copy;
  double zeroed_copy = 0.3;
};

Shares shares_for(bool is_thorough, bool has_targets) {
  if (is_thorough && has_targets) return {.sanitized_target = 4, .shipped = 1, .other_copy = 4.4};
  if (is_thorough) return {.shipped = 1, .other_copy = 7};
  if (has_targets) return {.fast_target = 3, .sanitized_target = 0.4, .shipped = 2.5, .other_copy = 0.8};
  return {.shipped = 6, .other_copy = 3.4};
}

constexpr double first_unit = 0.1;  // The seconds of a turn whose share is 1.
constexpr double longest_unit = 6;  // A longer turn would fill a target's room for its inputs.

class Turns {
 public:
  explicit Turns(Campaign& campaign)
      : campaign_(campaign),
        has_targets_(campaign.tested.facts().can.has_fuzz_targets),
        blind_(campaign, !has_targets_) {}

  void run(std::optional<Workers>& workers) {
    constexpr double shipped_alone = 0.1;  // Its workers are running already.
    const std::size_t required_before = campaign_.result.work.required;
    const bool has_copies = campaign_.tested.variants().size() > 1;
    begun_ = {Variant::usual};
    Found found = search_blindly(*workers, Variant::usual, has_copies ? shipped_alone : Deadline::endless);
    workers.reset();
    if (!found && has_copies && !campaign_.limit.passed()) found = take_turns();
    campaign_.result.work.required = required_before + campaign_.tested.variants().size();
    campaign_.result.work.done += searched_.size();
    if (found) {
      found();
      return;
    }
    if (guided_) guided_->add_notes();
    blind_.add_findings();
  }

 private:
  std::vector<Turn> round() const {
    using enum Variant;
    const Shares shares = shares_for(campaign_.options.thorough, has_targets_);
    std::vector<Turn> turns{{zeroed, shares.fast_target, FuzzTarget::position},
                            {zeroed, shares.fast_target, FuzzTarget::game},
                            {usual, shares.shipped},
                            {sanitized, shares.sanitized_target, FuzzTarget::position},
                            {sanitized, shares.sanitized_target, FuzzTarget::game}};
    for (const Variant copy : campaign_.tested.variants()) {
      if (copy != usual) turns.push_back({copy, copy == zeroed ? shares.zeroed_copy : shares.other_copy});
    }
    std::erase_if(turns, [](const Turn& turn) { return turn.share == 0; });
    return turns;
  }

  /// First come the builds that a pass needs. With no limit, every turn is taken once, however long that
  /// takes.
  std::optional<std::pair<Turn, double>> next_turn() {
    const std::scoped_lock lock(campaign_.mutex);
    for (const Variant variant : campaign_.tested.variants()) {
      if (begun_.insert(variant).second) return std::pair(Turn{variant, 0}, 0.0);
    }
    const std::vector<Turn> turns = round();
    const std::size_t rounds = taken_ / std::max<std::size_t>(turns.size(), campaign_.options.jobs);
    if (campaign_.end.passed() && taken_ >= turns.size()) return std::nullopt;
    const Turn turn = turns[taken_++ % turns.size()];
    return std::pair(turn, turn.share * std::min(first_unit * std::pow(3, rounds), longest_unit));
  }

  Found take_turns() {
    if (has_targets_) guided_.emplace(campaign_);
    Found first;
    const auto take_one = [&](int /*worker*/, std::size_t /*item*/) {
      const auto next = together_.passed() ? std::nullopt : next_turn();
      const Found found = next ? take(next->first, next->second) : Found{};
      if (!found) return next.has_value();
      together_.cancel();
      const std::scoped_lock lock(campaign_.mutex);
      if (!first) first = found;
      return false;
    };
    share_out(SIZE_MAX, campaign_.options.jobs, take_one, &together_,
              [&] { return static_cast<bool>(first); });
    return first;
  }

  Found take(const Turn& turn, double seconds) {
    if (turn.target)
      return guided_->take_turn(*turn.target, turn.variant, std::min(seconds, campaign_.end.seconds_left()),
                                together_);
    Workers worker(campaign_.tested, 1, {.variant = turn.variant});
    return search_blindly(worker, turn.variant, seconds);
  }

  /// The seconds count from the end of the games that a pass needs.
  Found search_blindly(Workers& workers, Variant variant, double seconds) {
    std::size_t played = 0;
    Workers::Work needed = blind_.first_games(variant);
    needed.done = [&, count = needed.done](std::size_t item, const Script& asked, const Run& run) {
      count(item, asked, run);
      ++played;
    };
    std::optional<SeenFailure> seen = workers.ask(needed, together_);
    if (!seen && played == needed.count) {
      count_as_searched(variant);
      const Deadline last_start(seconds, &campaign_.end);
      Workers::Work more = blind_.games(variant);
      more.last_start = &last_start;
      seen = workers.ask(more, together_);
    }
    if (!seen) return {};
    return [this, seen] { campaign_.report(*seen); };
  }

  void count_as_searched(Variant variant) {
    const std::scoped_lock lock(campaign_.mutex);
    searched_.insert(variant);
  }

  Campaign& campaign_;
  bool has_targets_;
  BlindSearch blind_;
  std::optional<GuidedSearch> guided_;
  // The first failure, or error, ends the other turns.
  Deadline together_{Deadline::endless, &campaign_.limit};

  // The campaign's mutex guards the rest.
  std::set<Variant> begun_;
  std::set<Variant> searched_;
  std::size_t taken_ = 0;
};

}  // namespace

void search(Campaign& campaign, std::optional<Workers>& workers) { Turns(campaign).run(workers); }

}  // namespace duckchess
