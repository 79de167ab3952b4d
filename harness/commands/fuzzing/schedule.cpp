#include "schedule.hpp"

#include <algorithm>

#include "games/generate/histories.hpp"

namespace duckchess {

Schedule::Schedule(const CampaignOptions& options, double seconds)
    : options_(options), seconds_(std::max(seconds, 0.0)) {
  using enum FuzzTarget;
  using enum Flavour;
  using enum TargetSettings::Job;
  if (!options.thorough) slots_ = {{position, fast, fuzz, 3}, {game, fast, fuzz, 3}};
  const double units = options.thorough ? 4 : 0.5;
  slots_.insert(
      slots_.end(),
      {{position, sanitized, fuzz, units}, {game, sanitized, fuzz, units}, {text, sanitized, fuzz, 0.15}});
  if (!options.thorough) slots_.push_back({game, fast, long_histories, 0.5});
  slots_.push_back({game, sanitized, long_histories, units / 3});
}

/// As long as this flavour can play in the time, going by its speed so far.
std::size_t Schedule::longest_history_in(const Slot& slot, double seconds) const {
  constexpr double replays = 3;  // A long game is always replayed, in several changed forms.
  constexpr double shortest = 1500;
  double rate = slot.flavour == Flavour::fast ? 200'000 : 20'000;
  for (const Slot& other : slots_) {
    if (other.flavour == slot.flavour && other.target == slot.target &&
        other.job == TargetSettings::Job::fuzz && other.done.new_ms > 0 && !options_.thorough)
      rate = 1000 * static_cast<double>(other.done.commands) / static_cast<double>(other.done.new_ms);
  }
  return static_cast<std::size_t>(std::clamp<double>(rate * seconds / replays, shortest, longest_history));
}

void Schedule::begin_round(double seconds_left) {
  constexpr double longest_first_unit = 0.12;  // It is how long the last target waits for its first run.
  constexpr double longest_unit = 4;           // A longer run would fill the room for its inputs.
  constexpr double growth = 8;
  constexpr double overhead = 1.2;  // Starting a target, and loading.
  const std::size_t runs = std::max<std::size_t>(slots_.size(), options_.jobs);
  double units = 0;
  for (const Slot& slot : slots_)
    units += slot.units * static_cast<double>(runs) / static_cast<double>(slots_.size());
  const double first_unit = std::min(longest_first_unit, seconds_ * options_.jobs / 40);
  const double unit_that_fits = seconds_left * options_.jobs / units / overhead;
  const double grown = std::min({growth * unit_, longest_unit, unit_that_fits});
  unit_ = std::max(first_unit, grown);
  // One last round, and not a scrap after it.
  const bool leaves_a_scrap = unit_that_fits < std::min(2 * unit_, longest_unit);
  if (unit_ > first_unit && leaves_a_scrap) unit_ = unit_that_fits;
  runs_left_in_round_ = runs - 1;
}

std::pair<std::size_t, TargetRun> Schedule::next(double seconds_left) {
  constexpr double first_load_share =
      0.15;  // Of the time on two cores, for each target that loads its whole corpus.
  constexpr double later_load_share = 0.08;  // Of the run.
  constexpr double to_start_and_stop = 0.1;
  constexpr std::size_t usual_bytes = 2400;
  const std::size_t place = next_++ % slots_.size();
  Slot& slot = slots_[place];
  if (runs_left_in_round_-- == 0) begin_round(seconds_left);

  const double seconds = slot.units * unit_;
  const bool loads_whole = slot.runs++ == 0 && (slot.flavour == Flavour::fast || options_.thorough ||
                                                slot.target == FuzzTarget::text);
  const double load =
      loads_whole ? first_load_share * seconds_ * std::min(options_.jobs, 2) : later_load_share * seconds;
  TargetRun target_run{slot.target,
                       slot.flavour,
                       {.job = slot.job,
                        .load_seconds = load,
                        .seconds = std::min(seconds, seconds_left - to_start_and_stop),
                        .first_history = slot.done.new_inputs},
                       usual_bytes};
  constexpr double overrun = 16;  // One history may well outlast its slot, but not the search.
  if (slot.job == TargetSettings::Job::long_histories)
    target_run.longest_input = 2 * longest_history_in(slot, std::min(overrun * seconds, seconds_left));
  return {place, target_run};
}

void Schedule::record(std::size_t slot, const TargetCounts& counts) {
  TargetCounts& done = slots_[slot].done;
  const bool was_whole = done.replayed > 0 && done.skipped == 0;
  if (!was_whole && counts.replayed >= done.replayed)
    std::tie(done.replayed, done.skipped) = std::tie(counts.replayed, counts.skipped);
  done.new_inputs += counts.new_inputs;
  done.commands += counts.commands;
  done.new_ms += counts.new_ms;
}

Work Schedule::work() const {
  Work work{.unit = Work::Unit::fuzzing, .required = 0};
  for (const Slot& slot : slots_) {
    work.required += slot.job == TargetSettings::Job::fuzz ? 1 : 0;
    work.done += slot.job == TargetSettings::Job::fuzz && slot.done.new_inputs > 0 ? 1 : 0;
  }
  return work;
}

std::vector<TargetWork> Schedule::work_by_target() const {
  std::vector<TargetWork> all;
  for (const Slot& slot : slots_) {
    const std::string name = slot.job == TargetSettings::Job::fuzz ? name_of(slot.target) : "histories";
    all.push_back({name + (slot.flavour == Flavour::fast ? "-fast" : ""), slot.done.replayed,
                   slot.done.new_inputs, slot.done.commands, static_cast<double>(slot.done.new_ms) / 1000});
  }
  return all;
}

std::optional<Note> Schedule::corpus_note() const {
  std::uint64_t replayed = 0;
  std::uint64_t skipped = 0;
  for (const FuzzTarget target : all_fuzz_targets) {
    TargetCounts best;
    for (const Slot& slot : slots_) {
      if (slot.target == target && slot.job == TargetSettings::Job::fuzz && slot.runs > 0 &&
          (best.replayed == 0 || slot.done.skipped < best.skipped))
        best = slot.done;
    }
    replayed += best.replayed;
    skipped += best.skipped;
  }
  return skipped > 0 ? std::optional(Note(phrase::corpus_sampled, replayed, replayed + skipped))
                     : std::nullopt;
}

}  // namespace duckchess
