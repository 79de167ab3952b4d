// Which build is searched next, in which way, and for how long. The turns go round a list and grow, so that
// each has an early one and a long search spends little on starting. Turns of one length find a fault later.
#include <cmath>
#include <set>

#include "blind_search.hpp"
#include "guided_search.hpp"
#include "report/words.hpp"
#include "support/system/parallel.hpp"

namespace duckchess {
namespace {

struct Turn {
  Variant variant;
  double share;
  std::optional<FuzzTarget> target{};  ///< With none, the search is blind.
};

/// How long each kind of turn is, beside the others. Equal turns would compare about a third fewer commands.
struct Shares {
  double fast_target = 0;
  double sanitized_target = 0;
  double shipped;
  double other_copy;
  double zeroed_copy = 0.3;
};

Shares shares_for(const Campaign& campaign, bool has_targets) {
  const bool is_thorough = campaign.options.thorough;
  if (!campaign.scope.only.empty() && !is_thorough) return {.shipped = 8, .other_copy = 1};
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
        has_targets_(campaign.tested.facts().can.has_fuzz_targets && campaign.scope.only.empty()),
        blind_(campaign, !has_targets_ && campaign.scope.only.empty()) {}

  void run(std::optional<Workers>& workers) {
    constexpr double shipped_alone = 0.1;  // Its workers are running already.
    const std::size_t required_before = campaign_.result.work.required;
    const bool has_copies = campaign_.tested.variants().size() > 1;
    begun_ = {Variant::usual};
    search_blindly(*workers, Variant::usual, has_copies ? shipped_alone : Deadline::endless);
    workers.reset();
    if (has_copies && !campaign_.limit.passed()) take_turns();
    make_up_for_what_bugs_have_hidden();
    // The engine may have shown that it needs another copy.
    campaign_.result.work.required = required_before + campaign_.tested.variants().size();
    campaign_.result.work.done += searched_.size();
    if (campaign_.bugs.has_had_enough()) return;
    if (guided_) guided_->add_notes();
    blind_.add_findings();
  }

 private:
  std::vector<Turn> round() const {
    using enum Variant;
    Shares shares = shares_for(campaign_, has_targets_);
    if (campaign_.installation.counts_lines()) shares.zeroed_copy = shares.shipped;  // That copy counts them.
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
    if (campaign_.end().passed() && taken_ >= turns.size()) return std::nullopt;
    const Turn turn = turns[taken_++ % turns.size()];
    return std::pair(turn, turn.share * std::min(first_unit * std::pow(3, rounds), longest_unit));
  }

  void take_turns() {
    if (has_targets_) guided_.emplace(campaign_);
    const auto take_one = [&](int /*worker*/, std::size_t /*item*/) {
      const auto next = together_.passed() ? std::nullopt : next_turn();
      if (next) take(next->first, next->second);
      return next.has_value();
    };
    share_out(SIZE_MAX, campaign_.options.jobs, take_one, &together_);
  }

  void take(const Turn& turn, double seconds) {
    if (turn.target) {
      guided_->take_turn(*turn.target, turn.variant, std::min(seconds, campaign_.end().seconds_left()),
                         together_);
      return;
    }
    Workers worker(campaign_.tested, 1, {.variant = turn.variant});
    search_blindly(worker, turn.variant, seconds);
  }

  /// The seconds count from the end of the games that a pass needs.
  void search_blindly(Workers& workers, Variant variant, double seconds) {
    std::size_t played = 0;
    Workers::Work needed = blind_.first_games(variant);
    needed.done = [&, count = needed.done](std::size_t item, const Script& asked, const Run& run) {
      count(item, asked, run);
      ++played;
    };
    if (workers.ask(needed, together_) || played < needed.count) return;
    count_as_searched(variant);
    play_until(Deadline(seconds, &campaign_.end()), workers, variant);
  }

  void play_until(const Deadline& last_start, Workers& workers, Variant variant) {
    Workers::Work more = blind_.games(variant);
    more.last_start = &last_start;
    workers.ask(more, together_);
  }

  /// In a short run, a bug may have cut short every game of some build, or all before some request had its
  /// turn.
  void make_up_for_what_bugs_have_hidden() {
    if (!campaign_.result.counts.contains(Count::games_cut_short)) return;
    const auto is_unasked = [](const auto& row) { return row.second == 0; };
    play_briefly_until(Variant::usual, [&] { return std::ranges::none_of(campaign_.asked(), is_unasked); });
    for (const Variant build : searched_) {
      if (play_briefly_until(build, [&] { return blind_.has_passed_a_game(build); })) continue;
      const Failure in_that_build{.subject = campaign_.tested.facts().names.back(), .variant = build};
      campaign_.result.work.lacks = Note({"a bug cut short every game of {0}", "{0} 的每一局都因错误而中断"},
                                         Note::of([&] { return subject_of(in_that_build); }));
    }
  }

  /// Returns whether it came to that.
  bool play_briefly_until(Variant build, const std::function<bool()>& is_done) {
    constexpr int most_spells = 30;
    constexpr double spell = 0.1;
    for (int left = most_spells; left > 0 && !together_.passed() && !is_done(); --left) {
      Workers workers(campaign_.tested, campaign_.options.jobs, {.variant = build});
      play_until(Deadline(spell), workers, build);
    }
    return is_done();
  }

  void count_as_searched(Variant variant) {
    const std::scoped_lock lock(campaign_.mutex);
    searched_.insert(variant);
  }

  Campaign& campaign_;
  bool has_targets_;
  BlindSearch blind_;
  std::optional<GuidedSearch> guided_;
  // An error ends the other turns.
  Deadline together_{Deadline::endless, &campaign_.limit};

  // The campaign's mutex guards the rest.
  std::set<Variant> begun_;
  std::set<Variant> searched_;
  std::size_t taken_ = 0;
};

}  // namespace

void search(Campaign& campaign, std::optional<Workers>& workers) {
  campaign.begin_search();
  Turns(campaign).run(workers);
}

}  // namespace duckchess
