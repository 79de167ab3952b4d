#include "guided_search.hpp"

#include "saved_cases/cases.hpp"

namespace duckchess {

/// A corpus that cannot be written to is still read.
GuidedSearch::GuidedSearch(Campaign& campaign)
    : campaign_(campaign),
      seconds_(campaign.options.limit != nullptr ? campaign.end().seconds_left()
                                                 : CampaignOptions::usual_seconds) {
  const CampaignOptions& options = campaign.options;
  const auto prepare = [&](const fs::path& folder) {
    for (const FuzzTarget target : all_fuzz_targets) require_writable(folder / name_of(target) / "new");
    if (options.seeded) plant_seeds(campaign.installation.data / "corpus", folder);
    corpora_.insert(corpora_.begin(), folder);
  };
  try {
    prepare(fs::absolute(options.corpus));
  } catch (const std::system_error& error) {
    campaign.result.notes.push_back(
        Note({"the corpus is only being read, and new inputs are not being kept: {0}",
              "语料只会被读取，新的输入不会被保存：{0}"},
             note_of(error)));
    corpora_ = {fs::absolute(options.corpus)};
    prepare(scratch_.path() / "corpus");
  }
}

/// A target's first turn may take long over its corpus, and later ones read only a sample. What is being left
/// out just now is added to `omissions`.
TargetRun GuidedSearch::plan(FuzzTarget target, Variant variant, double seconds, Omissions& omissions) {
  constexpr double first_load_share = 0.1;   // Of the whole search, on each of two cores.
  constexpr double later_load_share = 0.08;  // Of the turn.
  const CampaignOptions& options = campaign_.options;
  const std::scoped_lock lock(campaign_.mutex);
  omissions.add(campaign_.omissions_now());
  if (omissions.kinds.any()) target = FuzzTarget::position;  // The usual start has every kind of piece.
  const bool is_first = fullest_load_.try_emplace(target).second;
  const double load =
      is_first ? first_load_share * seconds_ * std::min(options.jobs, 2) : later_load_share * seconds;
  TargetRun target_run{.target = target,
                       .variant = variant,
                       .settings = {.thorough = options.thorough,
                                    .material = options.material,
                                    .omissions = omissions,
                                    .load_seconds = load,
                                    .seconds = seconds},
                       .seed = Rng(options.seed, turns_).below(1'000'000'000) + 1,
                       .finds = scratch_.path() / std::to_string(turns_)};
  ++turns_;
  for (const fs::path& corpus : corpora_) {
    if (std::error_code none; fs::is_directory(corpus / name_of(target), none))
      target_run.corpora.push_back(corpus / name_of(target));
  }
  return target_run;
}

void GuidedSearch::take_turn(FuzzTarget target, Variant variant, double seconds, const Deadline& deadline) {
  const Deadline turn(seconds, &deadline);
  Omissions omissions;
  bool runs_again = run_and_go_on(plan(target, variant, seconds, omissions), deadline);
  while (runs_again && !turn.passed())
    runs_again = run_and_go_on(plan(target, variant, turn.seconds_left(), omissions), deadline);
}

/// Returns whether it failed, and the search goes on.
bool GuidedSearch::run_and_go_on(const TargetRun& target_run, const Deadline& deadline) {
  const Channel channel(target_run.settings, room_for_inputs);
  Result& result = campaign_.result;
  Stopwatch on_this_input;
  const auto tick = [&, inputs = std::uint64_t{0}]() mutable {
    const TargetCounts& counts = channel->counts;
    if (std::exchange(inputs, counts.new_inputs + counts.replayed) != inputs) on_this_input = {};
    const std::scoped_lock lock(campaign_.mutex);
    campaign_.progress(Note(phrase::fuzzing, result.counts[Count::games] + counts.new_inputs,
                            result.counts[Count::commands] + counts.commands));
  };
  const TargetResult done =
      run_target(campaign_.installation, target_run, channel, campaign_.tested.limits(), deadline, tick);
  remove_folder(target_run.finds);

  std::unique_lock lock(campaign_.mutex);
  count(target_run, channel->counts);
  campaign_.tested.asked().add(channel->activity.by_kind);
  turns_lost_ += done.corpus_changed ? 1 : 0;
  lock.unlock();
  return done.failure &&
         campaign_.goes_on_after(seen_by(target_run, channel, *done.failure), on_this_input.seconds());
}

void GuidedSearch::count(const TargetRun& target_run, const TargetCounts& counts) {
  const FuzzTarget target = target_run.target;
  TargetWork& row = campaign_.row(name_of(target) + (target_run.variant == Variant::zeroed ? "-fast" : ""));
  row.replayed = std::max(row.replayed, counts.replayed);
  row.new_inputs += counts.new_inputs;
  row.commands += counts.commands;
  row.seconds_on_new += static_cast<double>(counts.new_ms) / 1000;
  campaign_.result.counts[Count::games] += counts.replayed + counts.new_inputs;
  campaign_.result.counts[Count::commands] += counts.commands;
  TargetCounts& fullest = fullest_load_[target];
  const bool was_whole = fullest.replayed > 0 && fullest.skipped == 0;
  if (!was_whole && counts.replayed >= fullest.replayed) fullest = counts;
}

void GuidedSearch::add_notes() const {
  std::vector<Note>& notes = campaign_.result.notes;
  if (turns_lost_ > 0)
    notes.push_back(Note({"runs that a target lost because the corpus changed while it was being read: {0}",
                          "读取语料时它被改动，测试目标因此少跑了 {0} 轮"},
                         turns_lost_));
  std::uint64_t replayed = 0;
  std::uint64_t skipped = 0;
  for (const auto& [target, counts] : fullest_load_) {
    replayed += counts.replayed;
    skipped += counts.skipped;
  }
  if (skipped > 0) notes.emplace_back(phrase::corpus_sampled, replayed, replayed + skipped);
}

/// It refers to the channel.
SeenFailure GuidedSearch::seen_by(const TargetRun& target_run, const Channel& channel,
                                  const Failure& failure) const {
  const std::vector<std::string_view> inputs = channel.inputs();
  const TargetSettings& settings = target_run.settings;
  const Abilities abilities = settings.omissions.taken_from(campaign_.scope.abilities);
  return {.failure = failure,
          .asked = asked_scripts_of(inputs, opening_of(target_run.target), abilities, settings.rigour()),
          .inputs = inputs};
}

}  // namespace duckchess
