#include <mutex>

#include "campaign.hpp"
#include "cases/cases.hpp"
#include "compare/examine.hpp"
#include "games/generate/histories.hpp"
#include "games/generate/mutator.hpp"
#include "run/targets.hpp"

namespace duckchess {
namespace {

/// Whatever the fuzz targets have kept.
std::vector<std::pair<fs::path, Opening>> kept_inputs(const fs::path& corpus) {
  std::vector<std::pair<fs::path, Opening>> inputs;
  for (const FuzzTarget target : {FuzzTarget::game, FuzzTarget::position}) {
    const fs::path folder = corpus / name_of(target);
    for (const fs::path& file :
         fs::is_directory(folder) ? list_folder(folder).files : std::vector<fs::path>{}) {
      if (named_by_hash(file)) inputs.emplace_back(file, opening_of(target));
    }
  }
  return inputs;
}

class BlindSearch {
 public:
  explicit BlindSearch(Campaign& campaign)
      : campaign_(campaign), options_(campaign.options), kept_(kept_inputs(options_.corpus)) {}

  void run(Workers& workers) {
    Result& result = campaign_.result;
    const std::uint64_t saved_before = result.targets[saved].replayed;
    result.targets.insert(result.targets.end(), {{"game"}, {"position"}, {"histories"}});
    result.work.required += 2;
    // A pass needs a game of each kind, however long the suite has taken.
    std::optional<SeenFailure> seen_failure = workers.ask(work(0, 2), campaign_.limit);
    if (!seen_failure && !campaign_.limit.passed())
      seen_failure = workers.ask(work(2, SIZE_MAX), campaign_.end);
    if (seen_failure) return campaign_.report(*seen_failure);
    if (const std::uint64_t replayed = result.targets[saved].replayed - saved_before; replayed < kept_.size())
      result.notes.emplace_back(phrase::corpus_sampled, replayed, kept_.size());
  }

 private:
  enum Source : std::uint8_t { saved, from_start, from_position, history };

  struct Choice {
    Source source;
    std::size_t longest = 0;
    std::size_t number = 0;  // Among the kept inputs, or the histories.
  };

  Workers::Work work(std::size_t first, std::size_t count) {
    const auto script = [=, this](std::size_t item) {
      const Game game = game_for(first + item, choose(first + item));
      Script asked = questions_about(game, campaign_.tested.facts().abilities,
                                     TargetSettings{.thorough = options_.thorough}.rigour())
                         .script;
      const std::scoped_lock lock(mutex_);
      playing_[first + item] = {game, {}};
      return asked;
    };
    const auto done = [=, this](std::size_t item, const Script& asked, const Run& /*run*/) {
      const std::scoped_lock lock(mutex_);
      const auto [game, watch] = playing_.extract(first + item).mapped();
      const Source source = choices_.at(first + item).source;
      TargetWork& row = campaign_.result.targets[source];
      campaign_.result.work.done += first == 0 ? 1 : 0;
      row.seconds_on_new += source == saved ? 0 : watch.seconds();
      campaign_.count(row, game, asked, source != saved);
    };
    return {count, script, done};
  }

  /// Kept inputs are every third game while they last, and histories about a tenth of the commands.
  Choice choose(std::size_t item) {
    constexpr double history_seconds = 1;
    constexpr std::size_t games_before_a_history = 200;
    const std::scoped_lock lock(mutex_);
    // Games from the usual start are three times as long.
    const auto [choice, is_new] =
        choices_.try_emplace(item, Choice{item % 4 == 0 ? from_start : from_position});
    const std::uint64_t commands = campaign_.result.counts[Count::commands];
    if (is_new && item % 3 == 2 && item / 3 < kept_.size()) {
      choice->second = {saved, 0, item / 3};
    } else if (is_new && item > games_before_a_history && 10 * history_commands_ < commands) {
      const double rate = static_cast<double>(commands) / campaign_.watch.seconds() / options_.jobs;
      const double longest =
          std::clamp<double>(rate * std::min(history_seconds, campaign_.end.seconds_left()),
                             contest_command_limit, longest_history);
      choice->second = {history, static_cast<std::size_t>(longest), histories_++};
      history_commands_ += choice->second.longest;
    }
    return choice->second;
  }

  Game game_for(std::size_t item, Choice choice) const {
    Rng rng(options_.seed, item);
    if (choice.source == history) return long_history(choice.number, choice.longest, rng);
    if (choice.source != saved)
      return fresh_game(rng, choice.source == from_start ? Opening::usual : Opening::any, options_.material);
    const auto& [file, opening] = kept_[choice.number];
    const Game game =
        decode_game(fs::exists(file) ? load_bytes(file) : "", opening);  // It may have been pruned.
    return allows(options_.material, game) ? game : Game{};
  }

  Campaign& campaign_;
  const CampaignOptions& options_;
  std::vector<std::pair<fs::path, Opening>> kept_;

  std::mutex mutex_;  // Guards the rest, and the campaign's counts.
  std::map<std::size_t, Choice> choices_;
  std::map<std::size_t, std::pair<Game, Stopwatch>> playing_;
  std::size_t histories_ = 0;
  std::uint64_t history_commands_ = 0;
};

}  // namespace

void search_blindly(Campaign& campaign, Workers& workers) { BlindSearch(campaign).run(workers); }

}  // namespace duckchess
