#include "campaign.hpp"

#include <algorithm>
#include <deque>
#include <future>
#include <mutex>

#include "channel/channel.hpp"
#include "coverage/reachable.hpp"
#include "duckchess/text.hpp"
#include "generate/encoding.hpp"
#include "linked_tester.hpp"
#include "os/parallel.hpp"
#include "plan/rng.hpp"
#include "turn.hpp"

namespace duckchess {
namespace {

/// A target's place in the schedule. The length of its turn is a multiple of a unit that doubles with each
/// round, so that every target gets an early turn and a long run spends little on starting up.
struct Slot {
  FuzzTarget target;
  Flavour flavour;
  double units;
};

std::vector<Slot> schedule_for(const CampaignOptions& options) {
  using enum FuzzTarget;
  using enum Flavour;
  if (options.thorough) return {{game, sanitized, 4}, {position, sanitized, 4}, {text, sanitized, 0.5}};
  return {{game, fast, 3},
          {position, fast, 3},
          {game, sanitized, 1},
          {position, sanitized, 1},
          {text, sanitized, 0.5}};
}

class Campaign {
 public:
  Campaign(const Installation& installation, const CampaignOptions& options)
      : installation_(installation),
        options_(options),
        schedule_(schedule_for(options)),
        supervisors_(options.jobs),
        counts_file_(supervisors_.front().folder() / "tally"),
        counts_(open_shared_counts(counts_file_)),
        new_inputs_(schedule_.size()) {
    for (const Slot& slot : schedule_)
      target_launch(installation, slot.target, slot.flavour);  // Is it there?
    try {
      prepare_corpus(fs::absolute(options.corpus));
    } catch (const std::system_error& error) {
      notes_.push_back({About::corpus_not_kept, {error.what()}});
      prepare_corpus(supervisors_.front().folder() / "corpus");
    }
  }

  Result run(LinkedTester& tester, const Progress& progress) {
    const Deadline end(options_.seconds - watch_.seconds());
    const double for_a_late_find = std::min(0.1 * options_.seconds, 5.0);
    const Deadline last_turn(end.seconds_left() - for_a_late_find);
    Result result{.name = "fuzz"};
    while (result.bugs.empty() && !last_turn.passed()) {
      failed_.clear();
      std::future<void> workers = std::async(std::launch::async, [&] { fuzz_until_failure(last_turn); });
      while (workers.wait_for(std::chrono::milliseconds(200)) != std::future_status::ready)
        progress({About::fuzzing, {counts_->games.load(), counts_->commands.load()}});
      workers.get();
      const auto found_after_ms = static_cast<std::uint64_t>(1000 * watch_.seconds());
      for (const auto& [target, turn] : failed_) {
        progress({About::shrinking, {Identity{turn.failure.value().symptom}}});
        std::optional<Bug> bug = investigate(target, turn, tester, end);
        if (!bug) continue;
        result.bugs.push_back(std::move(*bug));
        result.counts[Count::found_after_ms] = found_after_ms;
        break;
      }
    }
    result.counts.insert({{Count::games, counts_->games},
                          {Count::commands, counts_->commands},
                          {Count::texts, counts_->texts},
                          {Count::features_covered, counts_->features_covered()},
                          {Count::features_reachable, reachable_features().size()}});
    const auto fuzzed = std::ranges::count_if(new_inputs_, [](std::uint64_t count) { return count > 0; });
    result.work = {Work::Unit::fuzz_targets, schedule_.size(), static_cast<std::uint64_t>(fuzzed),
                   result.bugs.empty() ? Stop::time : Stop::first_bug};
    result.notes = notes_;
    if (turns_lost_ > 0) result.notes.push_back({About::corpus_changed, {turns_lost_}});
    return result;
  }

 private:
  void prepare_corpus(const fs::path& folder) {
    corpus_ = folder;
    for (const FuzzTarget target : all_fuzz_targets) make_folder(corpus_ / name_of(target));
    if (options_.seeded) plant_seeds(installation_.data / "corpus", corpus_);
  }

  Turn turn_number(std::size_t number, double seconds_left) const {
    constexpr double longest_unit = 20;
    constexpr double longest_load = 300;
    const double first_unit = std::min(0.3, options_.seconds * options_.jobs / 40);
    const Slot& slot = schedule_[number % schedule_.size()];
    const std::size_t round =
        std::min<std::size_t>(number / std::max<std::size_t>(schedule_.size(), options_.jobs), 24);
    const double seconds = slot.units * std::min(longest_unit, first_unit * (1 << round));
    return {slot.target,       slot.flavour,
            seconds,           std::min(seconds + longest_load, seconds_left),
            options_.thorough, corpus_ / name_of(slot.target),
            counts_file_};
  }

  void fuzz_until_failure(const Deadline& deadline) {
    Deadline others;  // The first failure, or error, ends the other workers' turns.
    next_turn_ += share_out(SIZE_MAX, options_.jobs, [&](int worker, std::size_t i) {
      if (deadline.passed()) return false;
      const std::size_t number = next_turn_ + i;
      const Turn turn = turn_number(number, deadline.seconds_left());
      TurnResult result;
      try {
        result = take_turn(installation_, turn, Rng(options_.seed, number), supervisors_[worker], others);
      } catch (...) {
        others.cancel();
        throw;
      }
      const std::scoped_lock lock(mutex_);
      new_inputs_[number % schedule_.size()] += result.new_inputs;
      turns_lost_ += result.corpus_changed ? 1 : 0;
      if (!result.failure) return true;
      others.cancel();
      failed_.emplace_back(turn.target, std::move(result));
      return false;
    });
  }

  Note save_input(const std::string& bytes, std::string_view prefix) const {
    try {
      return {About::raw_input_saved, {save_bytes(options_.out / "reproducers", prefix, bytes).string()}};
    } catch (const std::system_error& error) {
      return {About::raw_input_not_saved, {error.what()}};
    }
  }

  /// Nothing if it was a false alarm.
  std::optional<Bug> investigate(FuzzTarget target, const TurnResult& turn, LinkedTester& tester,
                                 const Deadline& end) {
    constexpr double least_to_shrink = 0.5;
    const Failure& failure = turn.failure.value();
    const std::optional<Finding> finding =
        turn.input ? tester.test_bytes(*turn.input, true, {&target, 1}) : std::nullopt;
    // libFuzzer times an input by the clock, so a busy machine can raise a false alarm.
    if (!finding && turn.input && failure.symptom == Symptom::timeout && !interrupted()) {
      notes_.push_back({About::timeout_not_repeated, save_input(*turn.input, "timeout-").values});
      return std::nullopt;
    }
    Bug bug = finding ? tester.triage_finding(*finding,
                                              {std::max(end.seconds_left(), least_to_shrink),
                                               load_short_games(installation_.data / "corpus"), options_.out})
                      : bug_without_game(failure, {{About::no_input_repeats_it, {name_of(target)}}});
    if (turn.input) bug.notes.push_back(save_input(*turn.input, "crash-"));
    return bug;
  }

  const Installation& installation_;
  const CampaignOptions& options_;
  std::vector<Slot> schedule_;
  Stopwatch watch_;
  std::deque<Supervisor> supervisors_;
  fs::path counts_file_;
  std::shared_ptr<SharedCounts> counts_;
  fs::path corpus_;
  std::vector<Note> notes_;
  std::size_t next_turn_ = 0;

  std::mutex mutex_;                       // Guards the rest while the workers run.
  std::vector<std::uint64_t> new_inputs_;  // For each slot.
  std::uint64_t turns_lost_ = 0;
  std::vector<std::pair<FuzzTarget, TurnResult>> failed_;
};

}  // namespace

void plant_seeds(const fs::path& saved_cases, const fs::path& corpus) {
  constexpr std::size_t longest_text = 100;
  if (!fs::is_directory(saved_cases)) return;
  const auto plant = [&](FuzzTarget target, const std::string& bytes) {
    save_bytes(corpus / name_of(target), "", bytes);
  };
  for (const Game& game : load_games(saved_cases)) {
    if (!game.start) plant(FuzzTarget::game, encode_game(game, Opening::usual));
    if (game.commands.size() > longest_text) continue;
    plant(FuzzTarget::position, encode_game(game, Opening::any));
    plant(FuzzTarget::text, game.start ? to_fen(*game.start) : format_commands(game.commands));
  }
}

Result run_campaign(const Installation& installation, std::vector<Subject> subjects,
                    const CampaignOptions& options, const Progress& progress) {
  const Stopwatch watch;
  LinkedTester tester(installation, std::move(subjects));
  Result result = Campaign(installation, options).run(tester, progress);
  result.seconds = watch.seconds();
  return result;
}

}  // namespace duckchess
