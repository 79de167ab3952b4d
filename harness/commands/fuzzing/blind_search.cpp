#include "blind_search.hpp"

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

std::string row_name(Variant variant) {
  if (variant == Variant::usual) return "blind";
  return variant == Variant::sanitized ? "blind-sanitized"
                                       : (variant == Variant::zeroed ? "blind-zeroed" : "blind-threads");
}

}  // namespace

BlindSearch::BlindSearch(Campaign& campaign, bool reads_corpus) : campaign_(campaign) {
  if (reads_corpus) kept_ = kept_inputs(campaign.options.corpus);
}

Workers::Work BlindSearch::games(Variant variant, std::size_t count) {
  struct Items {
    std::uint64_t first_stream;
    std::map<std::size_t, Choice> choices{};  // So that a script can be made again.
    std::map<std::size_t, std::pair<Game, Stopwatch>> playing{};
  };
  const std::scoped_lock held(campaign_.mutex);
  const auto items = std::make_shared<Items>(Items{works_++ << 32});
  const auto script = [=, this](std::size_t item) {
    std::unique_lock lock(campaign_.mutex);
    if (!items->choices.contains(item)) items->choices.emplace(item, choose(variant, item));
    const Choice choice = items->choices.at(item);
    lock.unlock();
    const Stopwatch watch;
    const Game game = game_for(items->first_stream + item, choice);
    Script asked = questions_about(game, campaign_.tested.facts().abilities, campaign_.rigour()).script;
    lock.lock();
    items->playing[item] = {game, watch};
    return asked;
  };
  const auto done = [=, this](std::size_t item, const Script& asked, const Run& /*run*/) {
    using enum Choice::Source;
    const std::scoped_lock lock(campaign_.mutex);
    const auto [game, watch] = items->playing.extract(item).mapped();
    const Choice::Source source = items->choices.at(item).source;
    TargetWork& row =
        campaign_.row(source == kept ? "saved" : (source == history ? "histories" : row_name(variant)));
    kept_played_ += source == kept ? 1 : 0;
    row.seconds_on_new += source == kept ? 0 : watch.seconds();
    campaign_.count(row, game, asked, source != kept);
  };
  return {count, script, done};
}

/// Kept inputs are every third game while they last, and a history follows every few seconds of a build's
/// other games.
BlindSearch::Choice BlindSearch::choose(Variant variant, std::size_t item) {
  using enum Choice::Source;
  constexpr double history_seconds = 1;
  constexpr double before_the_first = 0.4;
  constexpr double between_histories = 2.5;
  if (variant == Variant::usual && item % 3 == 2 && kept_given_ < kept_.size())
    return {kept, 0, kept_given_++};
  const TargetWork& played = campaign_.row(row_name(variant));
  std::size_t& histories = histories_given_[variant];
  // Games from the usual start are three times as long.
  if (item < 2 ||
      played.seconds_on_new < before_the_first + between_histories * static_cast<double>(histories))
    return {item % 4 == 0 ? from_start : from_position};
  const double rate = static_cast<double>(played.commands) / played.seconds_on_new;
  const auto longest = static_cast<std::size_t>(
      std::clamp<double>(rate * std::min(history_seconds, campaign_.end.seconds_left()),
                         contest_command_limit, longest_history));
  return {history, longest, histories++};
}

Game BlindSearch::game_for(std::uint64_t stream, Choice choice) const {
  using enum Choice::Source;
  const CampaignOptions& options = campaign_.options;
  Rng rng(options.seed, stream);
  if (choice.source == history) return long_history(choice.number, choice.longest, rng);
  if (choice.source != kept)
    return fresh_game(rng, choice.source == from_start ? Opening::usual : Opening::any, options.material);
  const auto& [file, opening] = kept_[choice.number];
  const Game game =
      decode_game(fs::exists(file) ? load_bytes(file) : "", opening);  // It may have been pruned.
  return allows(options.material, game) ? game : Game{};
}

std::optional<Note> BlindSearch::corpus_note() const {
  if (kept_played_ == kept_.size()) return std::nullopt;
  return Note(phrase::corpus_sampled, kept_played_, kept_.size());
}

}  // namespace duckchess
