#include "piped_fuzzing.hpp"

#include <algorithm>
#include <mutex>

#include "coverage/reachable.hpp"
#include "generate/histories.hpp"
#include "generate/mutator.hpp"
#include "os/parallel.hpp"
#include "piped_tester.hpp"
#include "report/words.hpp"
#include "tested/targets.hpp"

namespace duckchess {
namespace {

/// The suite, the saved cases, and whatever the fuzz targets have kept.
std::vector<Game> seeds_for(const Installation& installation, const CampaignOptions& options) {
  std::vector<Game> seeds;
  for (const char* const folder : {"suite", "corpus"}) {
    if (options.seeded && fs::is_directory(installation.data / folder))
      std::ranges::move(load_games(installation.data / folder), std::back_inserter(seeds));
  }
  for (const auto& [target, opening] :
       {std::pair{FuzzTarget::game, Opening::usual}, {FuzzTarget::position, Opening::any}}) {
    const fs::path folder = options.corpus / name_of(target);
    for (const fs::path& file :
         fs::is_directory(folder) ? list_folder(folder).files : std::vector<fs::path>{})
      seeds.push_back(decode_game(read_file_if_present(file).value_or(""), opening));
  }
  std::erase_if(seeds, [&](const Game& game) { return !allows(options.material, game); });
  return seeds;
}

class PipedCampaign {
 public:
  PipedCampaign(const Installation& installation, const EngineProgram& program,
                const CampaignOptions& options, const Progress& progress)
      : installation_(installation),
        program_(program),
        options_(options),
        progress_(progress),
        end_(options.seconds),
        seeds_(seeds_for(installation, options)) {}

  Result run() {
    constexpr double least_to_shrink = 2;
    share_out(static_cast<std::size_t>(options_.jobs), options_.jobs,
              [&](int /*worker*/, std::size_t /*item*/) {
                try {
                  work();
                } catch (...) {
                  others_.cancel();
                  throw;
                }
                return true;
              });

    Result result{.name = "fuzz", .notes = program_.notes, .targets = {done_.begin(), done_.end()}};
    result.counts = {{Count::games, games_},
                     {Count::commands, commands_},
                     {Count::move_lists, move_lists_},
                     {Count::features_covered, coverage_.covered()},
                     {Count::features_reachable, reachable_features().size()}};
    if (!program_.known.play) result.counts.erase(Count::features_covered);  // They are features of answers.
    if (found_) {
      result.counts[Count::found_after_ms] = static_cast<std::uint64_t>(1000 * watch_.seconds());
      progress_(Note(phrase::shrinking, title_of(found_->identity)));
      PipedTester tester(installation_, program_, options_.material);
      const std::optional<Finding> again = tester.test({found_->game}, {});
      const double seconds = std::clamp(end_.seconds_left(), least_to_shrink, usual_shrink_seconds);
      result.bugs = {
          again ? tester.triage_finding(
                      *again, {seconds, load_short_games(installation_.data / "corpus"), options_.out})
                : tester.keep_unrepeated(*found_, options_.out)};
    }
    const auto has_run = [&](Source source) { return done_[source].new_inputs > 0 ? 1U : 0U; };
    result.work = {Work::Unit::fuzz_targets, 2, has_run(from_start) + has_run(from_position),
                   found_ ? Stop::first_bug : Stop::time};
    if (done_[saved].replayed < seeds_.size() && !found_)
      result.notes.push_back(Note(phrase::corpus_sampled, done_[saved].replayed, seeds_.size()));
    result.seconds = watch_.seconds();
    return result;
  }

 private:
  enum Source : std::uint8_t { saved, from_start, from_position, history };

  /// Saved games take every third turn while they last, and histories about a tenth of the commands.
  std::pair<Source, Game> next_game() {
    constexpr double history_seconds = 1;
    constexpr std::size_t games_before_a_history = 200;
    std::unique_lock lock(mutex_);
    const std::size_t number = next_++;
    if (number % 3 == 2 && next_seed_ < seeds_.size()) return {saved, seeds_[next_seed_++]};
    const bool long_one = number > games_before_a_history && 10 * history_commands_ < commands_;
    const double rate = static_cast<double>(commands_) / watch_.seconds() / options_.jobs;
    const auto longest = static_cast<std::size_t>(std::clamp<double>(
        rate * std::min(history_seconds, end_.seconds_left()), contest_command_limit, longest_history));
    const std::size_t history_number = long_one ? histories_++ : 0;
    history_commands_ += long_one ? longest : 0;
    lock.unlock();

    Rng rng(options_.seed, number);
    if (long_one) return {history, long_history(history_number, longest, rng)};
    // Games from the usual start are three times as long.
    const bool usual = number % 4 == 0;
    return {usual ? from_start : from_position,
            fresh_game(rng, usual ? Opening::usual : Opening::any, {options_.material})};
  }

  void work() {
    PipedEngine engine(program_);
    while (!end_.passed() && !others_.passed()) {
      const auto [source, game] = next_game();
      const Stopwatch watch;
      Script script(program_.known);
      script.add_game(game, options_.thorough ? Rigour{} : for_fuzzing);
      const Script::Outcome outcome = engine.run(script, others_);
      if (others_.passed()) return;

      const std::scoped_lock lock(mutex_);
      ++games_;
      ++(source == saved ? done_[source].replayed : done_[source].new_inputs);
      commands_ += game.commands.size();
      done_[source].commands += game.commands.size();
      done_[source].seconds_on_new += source == saved ? 0 : watch.seconds();
      move_lists_ += script.move_lists();
      if (program_.known.play && source != history) coverage_.add(game);
      progress_(Note(phrase::fuzzing, games_, commands_));
      if (outcome.failures.empty() || found_) continue;
      found_ = finding_of(game, outcome.failures[0]);
      others_.cancel();
    }
  }

  const Installation& installation_;
  const EngineProgram& program_;
  const CampaignOptions& options_;
  const Progress& progress_;
  Stopwatch watch_;
  Deadline end_;
  Deadline others_;  // The first failure, or error, ends the other workers' games.
  std::vector<Game> seeds_;

  std::mutex mutex_;  // Guards the rest.
  std::size_t next_ = 0;
  std::size_t next_seed_ = 0;
  std::size_t histories_ = 0;
  std::uint64_t history_commands_ = 0;
  std::uint64_t games_ = 0;
  std::uint64_t commands_ = 0;
  std::uint64_t move_lists_ = 0;
  std::array<TargetWork, 4> done_{{{"saved"}, {"game"}, {"position"}, {"histories"}}};
  Coverage coverage_;
  std::optional<Finding> found_;
};

}  // namespace

Result fuzz_piped(const Installation& installation, const EngineProgram& program,
                  const CampaignOptions& options, const Progress& progress) {
  return PipedCampaign(installation, program, options, progress).run();
}

}  // namespace duckchess
