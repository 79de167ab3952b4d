#include "twins.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "traits.hpp"

namespace duckchess {
namespace {

/// A diagnosis says more than traits do. A reply that comes of a spoilt state is about whatever piece happens
/// to be there, unless it is the position itself.
bool may_have_a_twin(const Bug& bug, const Case& failing) {
  const Failure& own = bug.failure();
  const bool shows_its_cause = own.symptom == Symptom::wrong_position || request_count(bug.script()) == 2;
  return !bug.cause && shows_its_cause && own.request.ask == failing.failure.request.ask &&
         identity_of(own).covers(identity_of(failing.failure));
}

/// Two traits, of which every failure has one or both.
struct Cover {
  std::string wider;
  std::string narrower;
  std::size_t size;  ///< The failures that have one, added to those that have the other.
};

/// The pair that the fewest failures have both of.
std::optional<Cover> tightest_cover(const CasesByTraits& all) {
  std::map<std::string, std::size_t> counts;
  for (const auto& [traits, failing] : all) {
    for (const std::string& trait : traits) ++counts[trait];
  }
  std::optional<Cover> tightest;
  for (const auto& [wider, with_wider] : counts) {
    for (const auto& [narrower, with_narrower] : counts) {
      const Cover cover{wider, narrower, with_wider + with_narrower};
      const auto is_covered = [&](const auto& each) {
        return each.first.contains(cover.wider) || each.first.contains(cover.narrower);
      };
      const bool may_be_tighter = cover.size >= all.size() && (!tightest || cover.size < tightest->size);
      if (with_wider >= with_narrower && may_be_tighter && std::ranges::all_of(all, is_covered))
        tightest = cover;
    }
  }
  return tightest;
}

/// A few failures have much in common by chance, so the trait of the larger group is the one to trust. A case
/// that has both might be of either group, and then stands for neither.
Traits telling_traits(const Cover& cover, const Traits& own) {
  if (own.contains(cover.wider) && own.contains(cover.narrower)) return {cover.wider, cover.narrower};
  return {cover.wider};
}

/// If the failures fall into two groups, takes out one that is only of the group that `shown` is not of.
std::optional<Twin> take_twin(CasesByTraits& seen, const Case& shown) {
  const std::optional<Cover> cover = tightest_cover(seen);
  if (!cover) return std::nullopt;
  const Traits telling = telling_traits(*cover, traits_of(shown));
  for (auto& [traits, untried] : seen) {
    const bool is_of_both = traits.contains(cover->wider) && traits.contains(cover->narrower);
    if (untried && !is_of_both && are_told_apart(telling, shown, *untried))
      return Twin{std::exchange(untried, {}).value(), telling};
  }
  return std::nullopt;
}

/// A frequent bug ends each script before a rarer one of the same question can show. So the script is run
/// again, to its end, and this gives each wrong reply in its position alone.
std::vector<Case> each_wrong_reply(const Case& failing, const Oracle& oracle) {
  const Script& script = failing.script;
  Run run = oracle.run(script, {.purpose = RunSettings::Purpose::chase,
                                .chased = Symptom::timeout,  // So that a hang further on costs little.
                                .passes_over = failing.failure.request.ask});
  std::vector<Case> cases;
  std::optional<Follower> follower;
  Place next;
  for (Failure& failure : run.passed_over) {
    if (failure.symptom != failing.failure.symptom) continue;
    const GameScript& game = script[failure.at.game];
    if (!follower || next.game != failure.at.game) {
      follower.emplace(game.start);
      next = {failure.at.game, 0};
    }
    while (next.request < failure.at.request) follower->follow(game.requests[next.request++]);
    failure.request = game.requests[next.request];
    cases.push_back(case_of({{follower->board().position(), {}}, std::move(failure), {}}));
  }
  return cases;
}

}  // namespace

std::optional<Twin> TwinFinder::look_in(const Case& failing, const Bug& bug, const Oracle& oracle) {
  const Traits own = may_have_a_twin(bug, failing) ? traits_of(bug.shown) : Traits{};
  if (own.empty()) return std::nullopt;
  ++scripts_;
  const Oracle its_build = oracle.about(bug);
  const bool is_spoilt = failing.failure.symptom == Symptom::wrong_position;
  for (const Case& each : is_spoilt ? std::vector{failing} : each_wrong_reply(failing, its_build)) {
    if (are_told_apart(bug.told_apart_by, bug.shown, each)) continue;
    std::optional<Twin> twin =
        are_opposite(bug.shown, each) ? Twin{each, {opposite_way}} : add(bug.shown, each);
    if (!twin) continue;
    const Case& suspect = twin->failing;
    if (std::optional<Case> again = its_build.failure_like(identity_of(suspect.failure), suspect.script))
      return Twin{std::move(*again), std::move(twin->told_apart_by)};
  }
  return std::nullopt;
}

/// If there are two groups, gives a failure that is only of the other. It may be one that came long before,
/// as the rarer fault need not show again.
std::optional<Twin> TwinFinder::add(const Case& shown, const Case& failing) {
  // With fewer, the failures of a fault that needs nothing unusual may fall into two groups by chance. Those
  // of one script are much alike.
  constexpr std::size_t fewest = 16;
  constexpr std::size_t fewest_scripts = 12;
  constexpr std::size_t most_kept = 300;
  if (seen_.empty()) {
    common_ = traits_of(shown);
    seen_.try_emplace(common_);
  }
  const Traits latest = traits_of(failing);
  seen_[latest] = failing;
  std::erase_if(common_, [&](const std::string& trait) { return !latest.contains(trait); });
  const bool may_be_two = common_.empty() && seen_.size() >= fewest && scripts_ >= fewest_scripts;
  std::optional<Twin> twin = may_be_two ? take_twin(seen_, shown) : std::nullopt;
  if (seen_.size() > most_kept) seen_.erase(latest);
  return twin;
}

}  // namespace duckchess
