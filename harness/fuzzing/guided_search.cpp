#include "guided_search.hpp"

#include "saved_cases/cases.hpp"

namespace duckchess {

/// A corpus that cannot be written to is still read.
GuidedSearch::GuidedSearch(Campaign& campaign)
    : campaign_(campaign),
      seconds_(campaign.options.limit != nullptr ? campaign.end.seconds_left()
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

/// A target's first turn may take long over its corpus, and later ones read only a sample.
TargetRun GuidedSearch::plan(FuzzTarget target, Variant variant, double seconds) {
  constexpr double first_load_share = 0.15;  // Of the whole search, on each of two cores.
  constexpr double later_load_share = 0.08;  // Of the turn.
  const CampaignOptions& options = campaign_.options;
  const std::scoped_lock lock(campaign_.mutex);
  const bool is_first = fullest_load_.try_emplace(target).second;
  const double load =
      is_first ? first_load_share * seconds_ * std::min(options.jobs, 2) : later_load_share * seconds;
  TargetRun target_run{.target = target,
                       .variant = variant,
                       .settings = {.thorough = options.thorough,
                                    .material = options.material,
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

Found GuidedSearch::take_turn(FuzzTarget target, Variant variant, double seconds, const Deadline& deadline) {
  const TargetRun target_run = plan(target, variant, seconds);
  const auto channel = std::make_shared<Channel>(target_run.settings, room_for_inputs);
  Result& result = campaign_.result;
  const auto tick = [&] {
    const std::scoped_lock lock(campaign_.mutex);
    campaign_.progress(Note(phrase::fuzzing, result.counts[Count::games] + (*channel)->counts.new_inputs,
                            result.counts[Count::commands] + (*channel)->counts.commands));
  };
  const TargetResult done =
      run_target(campaign_.installation, target_run, *channel, campaign_.tested.limits(), deadline, tick);
  remove_folder(target_run.finds);
  const std::scoped_lock lock(campaign_.mutex);
  count(target_run, (*channel)->counts);
  campaign_.tested.asked().add((*channel)->activity.by_kind);
  turns_lost_ += done.corpus_changed ? 1 : 0;
  if (!done.failure) return {};
  return [=, this] { report(target_run, *channel, *done.failure); };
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

void GuidedSearch::report(const TargetRun& target_run, const Channel& channel, const Failure& failure) const {
  const std::vector<std::string_view> inputs = channel.inputs();
  const Opening opening = opening_of(target_run.target);
  const Abilities& abilities = campaign_.tested.facts().abilities;
  const Rigour rigour = target_run.settings.rigour();
  campaign_.report(
      {.failure = failure, .asked = asked_scripts_of(inputs, opening, abilities, rigour), .inputs = inputs});
}

void plant_seeds(const fs::path& saved_cases, const fs::path& corpus) {
  constexpr std::size_t longest_for_positions = 100;  // That target gains more from many short games.
  const auto plant = [&](FuzzTarget target, const Game& game) {
    save_bytes(corpus / name_of(target), "", encode_game(game, opening_of(target)));
  };
  for (const Game& game : load_games(saved_cases)) {
    if (!game.start) plant(FuzzTarget::game, game);
    if (game.commands.size() <= longest_for_positions) plant(FuzzTarget::position, game);
  }
}

}  // namespace duckchess
