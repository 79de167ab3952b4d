#include <mutex>

#include "cases/cases.hpp"
#include "commands/triage/saving.hpp"
#include "commands/triage/text_input.hpp"
#include "games/coverage/reachable.hpp"
#include "run/os/parallel.hpp"
#include "run/os/scratch_folder.hpp"
#include "schedule.hpp"

namespace duckchess {
namespace {

class GuidedSearch {
 public:
  explicit GuidedSearch(Campaign& campaign)
      : campaign_(campaign),
        options_(campaign.options),
        result_(campaign.result),
        schedule_(options_,
                  options_.limit != nullptr ? campaign.end.seconds_left() : CampaignOptions::usual_seconds),
        work_before_(result_.work) {
    prepare_corpus();
    for (const Schedule::Slot& slot : schedule_.slots())
      target_path(campaign.installation, slot.target, slot.flavour);
  }

  void run() {
    result_.targets.resize(1 + schedule_.slots().size());
    take_stock();
    if (!campaign_.limit.passed())
      share_out(
          SIZE_MAX, options_.jobs, [&](int worker, std::size_t i) { return run_next_target(worker, i); },
          &together_);
    if (runs_lost_ > 0)
      result_.notes.push_back(
          Note({"runs that a target lost because the corpus changed while it was being read: {0}",
                "读取语料时它被改动，测试目标因此少跑了 {0} 轮"},
               runs_lost_));
    if (const std::optional<Note> note = schedule_.corpus_note()) result_.notes.push_back(*note);
    if (!sees_leaks(campaign_.installation)) result_.notes.emplace_back(phrase::leaks_not_seen);
    if (failed_) report(*failed_);
  }

 private:
  /// A corpus that cannot be written to is still read.
  void prepare_corpus() {
    const auto prepare = [&](const fs::path& folder) {
      for (const FuzzTarget target : all_fuzz_targets) require_writable(folder / name_of(target) / "new");
      if (options_.seeded) plant_seeds(campaign_.installation.data / "corpus", folder);
      corpora_.insert(corpora_.begin(), folder);
    };
    try {
      prepare(fs::absolute(options_.corpus));
    } catch (const std::system_error& error) {
      result_.notes.push_back(Note({"the corpus is only being read, and new inputs are not being kept: {0}",
                                    "语料只会被读取，新的输入不会被保存：{0}"},
                                   note_of(error)));
      corpora_ = {fs::absolute(options_.corpus)};
      prepare(scratch_.path() / "corpus");
    }
  }

  void take_stock() {
    const Work work = schedule_.work();
    result_.work.required = work_before_.required + work.required;
    result_.work.done = work_before_.done + work.done;
    std::ranges::copy(schedule_.work_by_target(), result_.targets.begin() + 1);
    result_.counts.try_emplace(Count::texts, 0);
  }

  bool run_next_target(int worker, std::size_t number) {
    std::unique_lock lock(mutex_);
    const bool needed = !schedule_.work().finished() && runs_lost_ <= number / 2;
    if (together_.passed() || (campaign_.end.passed() && !needed)) return false;
    auto [slot, target_run] = schedule_.next(campaign_.end.seconds_left());
    target_run.settings.thorough = options_.thorough;
    target_run.settings.material = options_.material;
    target_run.patience = campaign_.tested.patience();
    target_run.seed = Rng(options_.seed, number).below(1'000'000'000) + 1;
    target_run.finds = scratch_.path() / std::to_string(worker);
    for (const fs::path& corpus :
         target_run.settings.job == TargetSettings::Job::fuzz ? corpora_ : std::vector<fs::path>{}) {
      if (std::error_code none; fs::is_directory(corpus / name_of(target_run.target), none))
        target_run.corpora.push_back(corpus / name_of(target_run.target));
    }
    auto channel = std::make_shared<Channel>(target_run.settings, room_for_inputs, true);
    lock.unlock();

    const auto tick = [&] {
      const std::scoped_lock held(mutex_);
      campaign_.progress(Note(phrase::fuzzing, result_.counts[Count::games] + (*channel)->counts.new_inputs,
                              result_.counts[Count::commands] + (*channel)->counts.commands));
    };
    const Deadline deadline(needed ? Deadline::endless : campaign_.end.seconds_left() + seconds_of_grace,
                            &together_);
    TargetResult done = run_target(campaign_.installation, target_run, *channel, deadline, tick);

    lock.lock();
    count(slot, target_run.target, *channel);
    runs_lost_ += done.corpus_changed ? 1 : 0;
    if (!done.failure) return true;
    together_.cancel();
    if (!failed_) failed_ = {target_run, std::move(channel), std::move(*done.failure)};
    return false;
  }

  void count(std::size_t slot, FuzzTarget target, const Channel& channel) {
    const TargetCounts& counts = channel->counts;
    schedule_.record(slot, counts);
    result_.counts[target == FuzzTarget::text ? Count::texts : Count::games] +=
        counts.replayed + counts.new_inputs;
    result_.counts[Count::commands] += counts.commands;
    take_stock();
  }

  struct Failed {
    TargetRun target_run;
    std::shared_ptr<Channel> channel;
    Failure failure;
  };

  void report(const Failed& failed) {
    const std::vector<std::string_view> inputs = failed.channel->inputs();
    if (failed.target_run.target == FuzzTarget::text) {
      const std::string bytes(inputs.empty() ? "" : inputs[0]);
      std::optional<Bug> bug =
          bug_in_text(bytes, campaign_.installation, true, campaign_.found(failed.failure));
      if (!bug)
        save_raw_input(bug.emplace(bug_without_game(
                           failed.failure, {Note({"the {0} target failed, but no single input shows it again",
                                                  "测试目标 {0} 出错了，但单独运行任何一个输入都不能重现"},
                                                 "text")})),
                       bytes, options_.out);
      return result_.bugs.push_back(*bug);
    }
    const Opening opening = opening_of(failed.target_run.target);
    const Abilities& abilities = campaign_.tested.facts().abilities;
    const Rigour rigour = failed.target_run.settings.rigour();
    const Game last = decode_game(inputs.empty() ? "" : inputs[0], opening);
    SeenFailure seen_failure{{failed.failure}, asked_scripts_of(inputs, opening, abilities, rigour), false};
    if (const auto broken = questions_about(last, abilities, rigour).broken_by_reference)
      seen_failure = seen_failure_of({last, *broken, {}});
    seen_failure.inputs = inputs;
    campaign_.report(seen_failure);
  }

  Campaign& campaign_;
  const CampaignOptions& options_;
  Result& result_;
  ScratchFolder scratch_;
  std::vector<fs::path> corpora_;  // New inputs go to the first.
  Deadline together_{Deadline::endless,
                     &campaign_.limit};  // The first failure, or error, ends the others' runs.

  std::mutex mutex_;  // Guards the rest, and the campaign, while the workers run.
  Schedule schedule_;
  Work work_before_;
  std::uint64_t runs_lost_ = 0;
  std::optional<Failed> failed_;
};

}  // namespace

void search_with_targets(Campaign& campaign) { GuidedSearch(campaign).run(); }

void plant_seeds(const fs::path& saved_cases, const fs::path& corpus) {
  constexpr std::size_t longest_text = 100;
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

}  // namespace duckchess
