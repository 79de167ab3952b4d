#include "campaign.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <future>
#include <mutex>

#include "analysis/reachable.hpp"
#include "duckchess/text.hpp"
#include "generate/encoding.hpp"
#include "generate/rng.hpp"
#include "system/parallel.hpp"
#include "tally.hpp"
#include "triage.hpp"

namespace duckchess {
namespace {

/// One run of one target. Its length is a multiple of a unit that doubles with each round of the rota, so
/// that every target gets an early turn and a long run spends little on starting up.
struct Spell {
  FuzzTarget target;
  Flavour flavour;
  double units;
};

constexpr std::array<Spell, 5> rota{{{FuzzTarget::game, Flavour::fast, 3},
                                     {FuzzTarget::position, Flavour::fast, 3},
                                     {FuzzTarget::game, Flavour::sanitized, 1},
                                     {FuzzTarget::position, Flavour::sanitized, 1},
                                     {FuzzTarget::text, Flavour::sanitized, 0.5}}};
constexpr double first_unit = 0.3;
constexpr double longest_unit = 20;
constexpr int hang_seconds = 2;
constexpr std::size_t sanitized_sample = 150;

class Campaign {
 public:
  Campaign(const Installation& installation, const CampaignOptions& options)
      : installation_(installation),
        options_(options),
        supervisors_(options.jobs),
        tally_file_(supervisors_.front().folder() / "tally"),
        tally_(open_tally(tally_file_)) {
    target_launch(installation, FuzzTarget::game, Flavour::sanitized);  // Fails early if there are none.
    try {
      prepare_corpus(fs::absolute(options.corpus));
    } catch (const std::system_error& error) {
      notes_.push_back(std::string("the corpus is not being kept: ") + error.what());
      prepare_corpus(supervisors_.front().folder() / "corpus");
    }
  }

  Result run(Triage& triage, const Progress& progress) {
    const Deadline end(options_.seconds - watch_.seconds());
    const Deadline last_spell(end.seconds_left() -
                              std::min(0.1 * options_.seconds, 5.0));  // The rest is for a late find.
    Result result{.name = "fuzz"};
    while (result.bugs.empty() && !last_spell.passed()) {
      alarms_.clear();
      std::future<void> workers = std::async(std::launch::async, [&] { fuzz_until_alarm(last_spell); });
      while (workers.wait_for(std::chrono::milliseconds(200)) != std::future_status::ready) progress(tried());
      workers.get();
      if (!alarms_.empty()) progress("shrinking a failure");
      for (const Alarm& alarm : alarms_) {
        if (result.bugs.empty()) investigate(alarm, triage, end, result);
      }
    }
    result.summary = tried();
    result.notes = notes_;
    result.counts.insert(result.counts.begin(), {{"games", tally_->games},
                                                 {"commands", tally_->commands},
                                                 {"texts", tally_->texts},
                                                 {"features_covered", tally_->features_covered()},
                                                 {"features_reachable", reachable_features().size()}});
    if (result.bugs.empty() && tally_->games == 0 && !interrupted())
      result.error = "no game was played; give it more with --time";
    return result;
  }

 private:
  /// A target ended badly.
  struct Alarm {
    FuzzTarget target;
    Failure failure;
    std::optional<std::string> input;
    double seconds;
  };

  void prepare_corpus(const fs::path& folder) {
    corpus_ = folder;
    for (const FuzzTarget target : all_fuzz_targets) make_folder(corpus_ / name_of(target));
    if (options_.seeded) plant_seeds(installation_.data / "corpus", corpus_);
  }

  std::string tried() const {
    return fmt::format("{}, {}, {}, {} rule coverage, {:.0f} s", counted(tally_->games, "game"),
                       counted(tally_->commands, "command"), counted(tally_->texts, "text"),
                       percent(tally_->features_covered(), reachable_features().size()), watch_.seconds());
  }

  void fuzz_until_alarm(const Deadline& deadline) {
    Deadline others;  // The first alarm ends the other workers' spells.
    next_spell_ += share_out(SIZE_MAX, options_.jobs, [&](int worker, std::size_t i) {
      if (deadline.passed()) return false;
      std::optional<Alarm> alarm = run_spell(next_spell_ + i, supervisors_[worker], deadline, others);
      if (!alarm) return true;
      others.cancel();
      const std::scoped_lock lock(mutex_);
      alarms_.push_back(std::move(*alarm));
      return false;
    });
  }

  std::optional<Alarm> run_spell(std::size_t number, Supervisor& supervisor, const Deadline& deadline,
                                 const Deadline& others) const {
    const Spell& spell = rota[number % rota.size()];
    const std::size_t round =
        std::min<std::size_t>(number / std::max<std::size_t>(rota.size(), options_.jobs), 16);
    const double seconds =
        std::min(spell.units * std::min(longest_unit, first_unit * (1 << round)), deadline.seconds_left());
    const Flavour flavour = options_.thorough ? Flavour::sanitized : spell.flavour;
    const fs::path artifact = supervisor.folder() / "artifact";
    fs::remove(artifact);
    Rng rng(options_.seed, number);

    // The target stops itself between inputs. Killing it at the deadline would hide a hang.
    Launch launch = target_launch(installation_, spell.target, flavour);
    launch.environment.push_back(fmt::format("{}={}", fuzz_variable::tally, tally_file_.string()));
    launch.environment.push_back(fmt::format("{}={}", fuzz_variable::seconds, seconds));
    if (options_.thorough) launch.environment.push_back(fmt::format("{}=1", fuzz_variable::thorough));
    // With tens of thousands of rule features, the entropic schedule's bookkeeping takes a quarter of the
    // time.
    launch.arguments.insert(launch.arguments.end(),
                            {fmt::format("-seed={}", 1 + rng.below(1'000'000'000)),
                             fmt::format("-timeout={}", hang_seconds), "-max_len=2400", "-verbosity=0",
                             "-reload=10", "-entropic=0", "-exact_artifact_path=" + artifact.string()});
    const fs::path folder = corpus_ / name_of(spell.target);
    if (spell.flavour == Flavour::sanitized && spell.target != FuzzTarget::text) {
      take_sample(folder, rng, launch);
    } else {
      launch.arguments.push_back(folder.string());
    }

    const Deadline overdue(seconds + 10 * hang_seconds, &others);
    const Exit exit = supervisor.run(launch, {}, overdue);
    std::optional<Failure> failure = target_failure(exit);
    if (exit.ending == Ending::cancelled && !others.passed()) failure = Failure{.symptom = Symptom::timeout};
    // Another run may prune the corpus just as libFuzzer is reading it.
    const bool lost_a_file = exit.errors.find("; exiting") != std::string::npos;
    if (!failure || lost_a_file) return std::nullopt;
    return Alarm{spell.target, *failure, read_file_if_present(artifact), watch_.seconds()};
  }

  /// A sanitized target would spend a whole spell just reading the corpus, so it starts from a sample.
  static void take_sample(const fs::path& folder, Rng& rng, Launch& launch) {
    std::vector<fs::path> files = files_below(folder);
    rng.shuffle(files);
    for (std::size_t i = 0; i < std::min(files.size(), sanitized_sample); ++i)
      launch.links.push_back(files[i].string());
    launch.arguments.emplace_back(".");
  }

  void investigate(const Alarm& alarm, Triage& triage, const Deadline& end, Result& result) {
    const std::optional<Triage::Catch> caught =
        alarm.input ? triage.test_bytes(*alarm.input, true, {&alarm.target, 1}) : std::nullopt;
    // libFuzzer times an input by the clock, so a busy machine can raise a false alarm.
    if (!caught && alarm.input && alarm.failure.symptom == Symptom::timeout) return;
    Bug bug{.finding = {{}, alarm.failure, {alarm.failure.symptom, alarm.failure.name}},
            .has_game = false,
            .notes = {"the " + name_of(alarm.target) + " target failed, but no single input shows it again"}};
    if (caught) bug = triage.pin_down(*caught, options_.out, Deadline(std::max(end.seconds_left(), 0.5)));
    try {
      if (alarm.input)
        bug.notes.push_back("the fuzzer's own input is " +
                            save_bytes(options_.out / "reproducers", "crash-", *alarm.input).string());
    } catch (const std::system_error& error) {
      bug.notes.push_back(std::string("the fuzzer's own input could not be saved: ") + error.what());
    }
    result.bugs.push_back(std::move(bug));
    result.counts.push_back({"found_after_ms", static_cast<std::uint64_t>(1000 * alarm.seconds)});
  }

  const Installation& installation_;
  const CampaignOptions& options_;
  Stopwatch watch_;
  std::deque<Supervisor> supervisors_;
  fs::path tally_file_;
  std::shared_ptr<Tally> tally_;
  fs::path corpus_;
  std::vector<std::string> notes_;
  std::size_t next_spell_ = 0;
  std::mutex mutex_;
  std::vector<Alarm> alarms_;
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
  Triage triage(installation, std::move(subjects));
  Result result = Campaign(installation, options).run(triage, progress);
  result.seconds = watch.seconds();
  return result;
}

}  // namespace duckchess
