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
#include "os/shared_memory.hpp"
#include "plan/rng.hpp"
#include "report/words.hpp"
#include "schedule.hpp"

namespace duckchess {
namespace {

class Campaign {
 public:
  Campaign(const Installation& installation, const CampaignOptions& options, LinkedTester& tester)
      : installation_(installation),
        options_(options),
        tester_(tester),
        supervisors_(options.jobs),
        counts_file_(supervisors_.front().folder() / "counts"),
        counts_(map_shared<SharedCounts>(counts_file_)),
        schedule_(options, prepare_corpus(), prepare_suite()) {
    for (const Schedule::Slot& slot : schedule_.slots())
      target_launch(installation, slot.target, slot.flavour, {});  // Is it there?
    target_options_ = {options.thorough ? Checks::thorough : Checks::sampled, options.material,
                       tester.sees_leaks()};
  }

  Result run(const Progress& progress) {
    constexpr double second_chance_seconds = 10;
    const Deadline end(options_.seconds - watch_.seconds());
    const double for_a_late_find = std::min(0.03 * options_.seconds, 5.0);
    const Deadline last_turn(end.seconds_left() - for_a_late_find);
    Result result{.name = "fuzz"};
    std::optional<Bug> bug;
    while (!bug && !last_turn.passed()) bug = search(last_turn, end, result, progress);
    if (bug && !bug->has_game && bug->file.empty()) {
      // No input shows it again, which is how a stray write looks from afar. The sanitizers catch those in
      // the act.
      schedule_.only_sanitized();
      std::optional<Bug> nearer =
          search(Deadline(std::min(second_chance_seconds, last_turn.seconds_left())), end, result, progress);
      if (nearer && nearer->has_game) bug = std::move(nearer);
    }
    if (bug) result.bugs.push_back(std::move(*bug));

    result.counts.insert({{Count::games, counts_->games},
                          {Count::commands, counts_->commands},
                          {Count::texts, counts_->texts},
                          {Count::features_covered, counts_->features_covered},
                          {Count::features_reachable, reachable_features().size()}});
    result.work = schedule_.work();
    result.work.stop = result.bugs.empty() ? Stop::time : Stop::first_bug;
    result.targets = schedule_.work_by_target();
    result.notes = notes_;
    if (turns_lost_ > 0)
      result.notes.push_back(
          Note({"turns that a target lost because the corpus changed while it was being read: {0}",
                "读取语料时它被改动，测试目标因此少跑了 {0} 轮"},
               turns_lost_));
    if (const std::optional<Note> note = schedule_.corpus_note()) result.notes.push_back(*note);
    if (!target_options_.leaks) result.notes.push_back(Note(phrase::leaks_not_seen));
    return result;
  }

 private:
  fs::path prepare_corpus() {
    const auto prepare = [&](const fs::path& folder) {
      for (const FuzzTarget target : all_fuzz_targets) make_folder(folder / name_of(target));
      if (options_.seeded) plant_seeds(installation_.data / "corpus", folder);
      return folder;
    };
    try {
      return prepare(fs::absolute(options_.corpus));
    } catch (const std::system_error& error) {
      notes_.push_back(Note({"the corpus is not being kept: {0}", "语料不会被保存：{0}"}, note_of(error)));
      return prepare(supervisors_.front().folder() / "corpus");
    }
  }

  /// The suite shows every rule feature, but would be a waste to load in every turn.
  fs::path prepare_suite() const {
    if (!options_.seeded || !fs::is_directory(installation_.data / "suite")) return {};
    fs::path folder = supervisors_.front().folder() / "suite";
    make_folder(folder);
    std::size_t number = 0;
    for (const Game& game : load_games(installation_.data / "suite"))
      write_scratch_file(folder / std::to_string(++number), encode_game(game, Opening::usual));
    return folder;
  }

  /// Fuzzes until the deadline or a failure. Nothing is returned for a false alarm either.
  std::optional<Bug> search(const Deadline& deadline, const Deadline& end, Result& result,
                            const Progress& progress) {
    failed_.clear();
    std::future<void> workers = std::async(std::launch::async, [&] { fuzz_until_failure(deadline); });
    while (workers.wait_for(std::chrono::milliseconds(200)) != std::future_status::ready)
      progress(Note(phrase::fuzzing, counts_->games.load(), counts_->commands.load()));
    workers.get();

    const auto found_after_ms = static_cast<std::uint64_t>(1000 * watch_.seconds());
    for (const auto& [target, turn] : failed_) {
      progress(Note(phrase::shrinking, title_of(Identity{turn.failure.value().symptom})));
      if (std::optional<Bug> bug = investigate(target, turn, end)) {
        result.counts.try_emplace(Count::found_after_ms, found_after_ms);
        return bug;
      }
    }
    return std::nullopt;
  }

  void fuzz_until_failure(const Deadline& deadline) {
    constexpr double shortest_turn = 0.05;  // Starting a target takes about this long.
    Deadline others;                        // The first failure, or error, ends the other workers' turns.
    turns_ += share_out(SIZE_MAX, options_.jobs, [&](int worker, std::size_t i) {
      if (deadline.passed()) return false;
      std::unique_lock lock(mutex_);
      auto [slot, turn] = schedule_.next(std::max(deadline.seconds_left(), shortest_turn));
      lock.unlock();
      turn.options = target_options_;
      turn.counts = counts_file_;
      turn.strict_on_hangs = !false_alarm_;
      TurnResult result;
      try {
        result = take_turn(installation_, turn, Rng(options_.seed, turns_ + i), supervisors_[worker], others);
      } catch (...) {
        others.cancel();
        throw;
      }
      lock.lock();
      schedule_.record(slot, result.counts);
      turns_lost_ += result.corpus_changed ? 1 : 0;
      if (!result.failure) return true;
      others.cancel();
      failed_.emplace_back(turn.target, std::move(result));
      return false;
    });
  }

  /// Returns the file, or else adds a note that says why there is none.
  std::string save_input(const std::string& bytes, Symptom symptom, std::vector<Note>& notes) const {
    const char* const prefix =
        symptom == Symptom::timeout ? "timeout-" : (symptom == Symptom::leak ? "leak-" : "crash-");
    try {
      return save_bytes(options_.out / "reproducers", prefix, bytes).string();
    } catch (const std::system_error& error) {
      notes.push_back(Note(phrase::raw_input_not_saved, note_of(error)));
      return "";
    }
  }

  /// Nothing if it was a false alarm.
  std::optional<Bug> investigate(FuzzTarget target, const TurnResult& turn, const Deadline& end) {
    constexpr double least_to_shrink = 0.5;
    const Failure& failure = turn.failure.value();
    const bool timeout = failure.symptom == Symptom::timeout;
    std::optional<Finding> finding;
    std::size_t tried = 0;
    while (!finding && tried < turn.inputs.size() && (tried == 0 || !(timeout || interrupted())))
      finding = tester_.test_bytes(turn.inputs[tried++], {.sanitizers = true}, {&target, 1});

    // libFuzzer times an input by the clock, so a busy machine can raise a false alarm.
    if (!finding && tried > 0 && timeout && !interrupted()) {
      const std::string file = save_input(turn.inputs.front(), failure.symptom, notes_);
      notes_.push_back(
          Note({"an input timed out, but not when it was tried again; the machine may have been busy: {0}",
                "有一个输入超时，但重试时没有，可能是机器繁忙：{0}"},
               file));
      false_alarm_ = true;
      return std::nullopt;
    }
    const double seconds = std::clamp(end.seconds_left(), least_to_shrink, usual_shrink_seconds);
    Bug bug =
        finding
            ? tester_.triage_finding(*finding,
                                     {seconds, load_short_games(installation_.data / "corpus"), options_.out})
            : bug_without_game(failure, {Note({"the {0} target failed, but no single input shows it again",
                                               "测试目标 {0} 出错了，但单独运行任何一个输入都不能重现"},
                                              name_of(target))});
    if (tried > 0)
      bug.raw_input = save_input(turn.inputs[finding ? tried - 1 : 0], failure.symptom, bug.notes);
    if (!bug.raw_input.empty())
      bug.notes.push_back(Note({"the fuzzer's own input is {0}", "模糊测试的原始输入在 {0}"}, bug.raw_input));
    if (!finding) save_log(bug, tried > 0 ? fs::path(bug.raw_input) : options_.out / name_of(target));
    return bug;
  }

  const Installation& installation_;
  const CampaignOptions& options_;
  LinkedTester& tester_;
  Stopwatch watch_;
  std::deque<Supervisor> supervisors_;
  fs::path counts_file_;
  std::shared_ptr<SharedCounts> counts_;
  std::vector<Note> notes_;
  TargetOptions target_options_;
  std::size_t turns_ = 0;
  bool false_alarm_ = false;

  std::mutex mutex_;  // Guards the rest while the workers run.
  Schedule schedule_;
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
  LinkedTester tester(installation, std::move(subjects), options.material);
  Result result = Campaign(installation, options, tester).run(progress);
  result.seconds = watch.seconds();
  return result;
}

}  // namespace duckchess
