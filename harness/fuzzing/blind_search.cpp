#include "blind_search.hpp"

#include "compare/examine.hpp"
#include "compare/tree_count.hpp"
#include "duckchess/text.hpp"
#include "games/generate/histories.hpp"
#include "games/generate/mutator.hpp"
#include "saved_cases/cases.hpp"
#include "under_test/targets.hpp"

namespace duckchess {
namespace {

/// Whatever the fuzz targets have kept.
std::vector<std::pair<fs::path, Opening>> kept_inputs(const fs::path& corpus) {
  std::vector<std::pair<fs::path, Opening>> inputs;
  for (const FuzzTarget target : {FuzzTarget::game, FuzzTarget::position}) {
    const fs::path folder = corpus / name_of(target);
    if (!fs::is_directory(folder)) continue;
    for (const fs::path& file : list_folder(folder).files) {
      if (named_by_hash(file)) inputs.emplace_back(file, opening_of(target));
    }
  }
  return inputs;
}

std::string row_name(Variant variant) {
  if (variant == Variant::usual) return "blind";
  if (variant == Variant::sanitized) return "blind-sanitized";
  return variant == Variant::zeroed ? "blind-zeroed" : "blind-threads";
}

}  // namespace

BlindSearch::BlindSearch(Campaign& campaign, bool reads_corpus)
    : campaign_(campaign),
      census_(campaign.tested.facts(), campaign.options.material),
      next_depth_(campaign.tested.facts().abilities.own.has(Ask::perft) ? deepest_quick_count + 1 : 0) {
  if (reads_corpus) kept_ = kept_inputs(campaign.options.corpus);
}

Workers::Work BlindSearch::first_games(Variant variant) {
  static constexpr std::array sources{Source::from_start, Source::from_position, Source::untidy};
  return work(variant, sources.size(), [](std::size_t item) { return Choice{sources.at(item)}; });
}

Workers::Work BlindSearch::games(Variant variant) {
  return work(variant, SIZE_MAX, [=, this](std::size_t item) { return choose(variant, item); });
}

Workers::Work BlindSearch::work(Variant variant, std::size_t count,
                                const std::function<Choice(std::size_t)>& choice_for) {
  struct Items {
    std::uint64_t first_stream;
    std::map<std::size_t, Choice> choices{};  // So that a script can be made again.
    std::map<std::size_t, std::pair<Game, Stopwatch>> playing{};
  };
  const std::scoped_lock held(campaign_.mutex);
  const auto items = std::make_shared<Items>(Items{works_++ << 32});
  const auto script = [=, this](std::size_t item) {
    std::unique_lock lock(campaign_.mutex);
    if (!items->choices.contains(item))
      ++spent(variant, items->choices.emplace(item, choice_for(item)).first->second).begun;
    const Choice choice = items->choices.at(item);
    lock.unlock();
    const Stopwatch watch;
    const Game game = game_for(items->first_stream + item, choice);
    Script asked = script_for(game, choice);
    lock.lock();
    items->playing[item] = {game, watch};
    return asked;
  };
  const auto done = [=, this](std::size_t item, const Script& asked, const Run& run) {
    const std::scoped_lock lock(campaign_.mutex);
    const auto [game, watch] = items->playing.extract(item).mapped();
    const Choice choice = items->choices.at(item);
    if (choice.source == Source::hashes) census_.hear(choice.number, asked, run);
    take_in(variant, choice, game, asked, watch.seconds());
  };
  const auto found = [this] {
    const std::scoped_lock lock(campaign_.mutex);
    return census_.clash();
  };
  return {count, script, done, found};
}

BlindSearch::Spent& BlindSearch::spent(Variant variant, Choice choice) {
  using enum Source;
  const bool is_an_ordinary_game = choice.source == from_position || choice.source == untidy;
  const Source account = is_an_ordinary_game ? from_start : choice.source;
  return spent_[{variant, account, choice.source == action ? choice.number : 0}];
}

/// A count that was quick is followed by a deeper one.
void BlindSearch::go_deeper(std::size_t depth, double seconds) {
  constexpr std::size_t deepest = 20;  // Its count is past 2^33.
  // A ply more takes under four times as long.
  const double quickly = std::min(0.4, campaign_.tested.limits().seconds() / 5);
  if (seconds >= quickly || depth >= deepest) return;
  next_depth_ = std::min(deepest, depth + (seconds < quickly / 16 ? 2 : 1));
}

void BlindSearch::take_in(Variant variant, Choice choice, const Game& game, const Script& asked,
                          double seconds) {
  using enum Source;
  Spent& so_far = spent(variant, choice);
  so_far.seconds += seconds;
  so_far.work += static_cast<double>(choice.source == action ? choice.size : game.commands.size());
  if (choice.source == hashes) return;

  if (choice.source == deep_count) {
    go_deeper(choice.number, seconds);
  } else if (choice.source == kept) {
    ++kept_played_;
    campaign_.count(campaign_.row("saved"), game, asked, false);
  } else {
    TargetWork& row = campaign_.row(choice.source == history ? "histories" : row_name(variant));
    row.seconds_on_new += seconds;
    campaign_.count(row, game, asked, true);
  }
}

/// Each other kind of work is due when it has had less than its share of the time that ordinary games have.
BlindSearch::Choice BlindSearch::choose(Variant variant, std::size_t item) {
  using enum Source;
  constexpr double before_a_history = 0.4;
  constexpr double between_histories = 2.5;
  constexpr double actions_share = 0.7;
  constexpr double acting_seconds = 0.02;  // In one game.
  constexpr double most_acts = 16;
  const Spent games = spent(variant, {from_start});
  const auto is_due = [&](Choice choice, double share) {
    return spent(variant, choice).seconds < share * games.seconds;
  };
  if (variant == Variant::usual) {
    if (const std::size_t next = spent(variant, {kept}).begun; item % 3 == 2 && next < kept_.size())
      return {kept, next};
    if (next_depth_ != 0 && is_due({deep_count}, 1.5)) return {deep_count, std::exchange(next_depth_, 0)};
    if (!census_.finished() && is_due({hashes}, 1.5)) return {hashes, spent(variant, {hashes}).begun};
  }
  const std::size_t actions = campaign_.tested.facts().abilities.actions.size();
  for (std::size_t number = 0; number < actions; ++number) {
    const Spent acted = spent(variant, {action, number});
    const double acts =
        acted.work == 0 ? 1 : std::clamp(acting_seconds * acted.work / acted.seconds, 1.0, most_acts);
    if (is_due({action, number}, actions_share / static_cast<double>(actions)))
      return {action, number, static_cast<std::size_t>(acts)};
  }
  const std::size_t histories = spent(variant, {history}).begun;
  // Games from the usual start are three times as long.
  if (games.seconds < before_a_history + between_histories * static_cast<double>(histories))
    return {item % 4 == 0 ? from_start : from_position};
  // A history gets a second, or a twentieth of a longer run, so that a slow engine can have whole ones too.
  const double left = campaign_.end.seconds_left();
  const double commands = games.work / games.seconds * std::max(std::min(1.0, left), left / 20);
  return {history, histories,
          static_cast<std::size_t>(std::clamp<double>(commands, contest_command_limit, longest_history))};
}

Game BlindSearch::game_for(std::uint64_t stream, Choice choice) const {
  using enum Source;
  const CampaignOptions& options = campaign_.options;
  Rng rng(options.seed, stream);
  if (choice.source == untidy) return untidy_game();
  if (choice.source == history) return long_history(choice.number, choice.size, rng);
  if (choice.source == hashes) return {};
  if (choice.source == deep_count) return {parse_fen("k8/9/9/9/9/9/9/9/9/8K w"), {}};
  if (choice.source != kept) {
    const bool from_usual = choice.source == from_start || (choice.source == action && rng.chance(25));
    return fresh_game(rng, from_usual ? Opening::usual : Opening::any, options.material);
  }
  const auto& [file, opening] = kept_[choice.number];
  const Game game =
      decode_game(fs::exists(file) ? load_bytes(file) : "", opening);  // It may have been pruned.
  return allows(options.material, game) ? game : Game{};
}

Script BlindSearch::script_for(const Game& game, Choice choice) const {
  using enum Source;
  if (choice.source == hashes) return census_.script(choice.number);
  if (choice.source == deep_count)
    return {{game.start, {{Ask::position}, {Ask::perft, {}, static_cast<std::uint8_t>(choice.number)}}}};
  const Abilities& abilities = campaign_.tested.facts().abilities;
  Rigour rigour = choice.source == untidy ? Rigour{.acts_every = 1} : campaign_.rigour();
  if (choice.source == action) {
    rigour.action = abilities.actions[choice.number];
    rigour.acts_every = 1 + game.commands.size() / choice.size;
  }
  return questions_about(game, abilities, rigour);
}

void BlindSearch::add_findings() const {
  Result& result = campaign_.result;
  if (census_.positions() > 0) result.counts[Count::hashes] = census_.positions();
  if (kept_played_ < kept_.size())
    result.notes.emplace_back(phrase::corpus_sampled, kept_played_, kept_.size());
}

}  // namespace duckchess
