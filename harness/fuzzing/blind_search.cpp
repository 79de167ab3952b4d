#include "blind_search.hpp"

#include "bare_scripts.hpp"
#include "compare/examine.hpp"
#include "compare/tree_count.hpp"
#include "duckchess/text.hpp"
#include "games/generate/histories.hpp"
#include "games/generate/mutator.hpp"
#include "games/generate/positions.hpp"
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
  return work(variant, sources.size(),
              [](std::size_t item, const Abilities&) { return Choice{sources.at(item)}; });
}

Workers::Work BlindSearch::games(Variant variant) {
  return work(variant, SIZE_MAX, [=, this](std::size_t item, const Abilities& abilities) {
    return campaign_.scope.only.empty() ? choose(variant, item, abilities) : choose_for_only(variant);
  });
}

Workers::Work BlindSearch::work(Variant variant, std::size_t count,
                                const std::function<Choice(std::size_t, const Abilities&)>& choice_for) {
  struct Items {
    std::uint64_t first_stream;
    std::map<std::size_t, Choice> choices{};  // So that a script can be made again.
    std::map<std::size_t, std::pair<Game, Stopwatch>> playing{};
  };
  const std::scoped_lock held(campaign_.mutex);
  const auto items = std::make_shared<Items>(Items{works_++ << 32});
  const auto script = [=, this](std::size_t item) {
    std::unique_lock lock(campaign_.mutex);
    if (!items->choices.contains(item)) {
      const Omissions omissions = campaign_.omissions_now();
      Choice& chosen = items->choices[item] =
          choice_for(item, omissions.taken_from(campaign_.scope.abilities));
      chosen.omissions = omissions;
      ++spent(variant, chosen).begun;
    }
    const Choice choice = items->choices.at(item);
    lock.unlock();
    const Stopwatch watch;
    Rng rng(campaign_.options.seed, items->first_stream + item);
    Game game = game_for(choice, rng);
    game = without(choice.omissions.kinds, std::move(game), rng);
    Script asked = script_for(game, choice, rng);
    lock.lock();
    items->playing[item] = {game, watch};
    return asked;
  };
  const auto done = [=, this](std::size_t item, const Script& asked, const Run& run) {
    const std::scoped_lock lock(campaign_.mutex);
    const auto [game, watch] = items->playing.extract(item).mapped();
    const Choice choice = items->choices.at(item);
    if (choice.source == Source::hashes) census_.hear(choice.number, asked, run);
    if (run.failures.empty()) passed_a_game_.insert(variant);
    take_in(variant, choice, game, asked, watch.seconds());
  };
  const auto found = [this] {
    const std::scoped_lock lock(campaign_.mutex);
    return census_.take_clash();
  };
  return campaign_.going_on({count, script, done, found});
}

BlindSearch::Spent& BlindSearch::spent(Variant variant, Choice choice) {
  using enum Source;
  const bool is_an_ordinary_game = choice.source == from_position || choice.source == untidy;
  const Source account = is_an_ordinary_game ? from_start : choice.source;
  return spent_[{variant, account, choice.acts() ? choice.number : 0}];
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
  so_far.work += static_cast<double>(choice.acts() ? choice.size : game.commands.size());
  if (choice.source == wrapping) so_far.work += static_cast<double>(choice.number);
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
bool BlindSearch::is_due(Variant variant, Choice choice, double share) {
  return spent(variant, choice).seconds < share * spent(variant, {Source::from_start}).seconds;
}

BlindSearch::Choice BlindSearch::action_for(Variant variant, Source source, std::size_t number) {
  constexpr double acting_seconds = 0.02;  // In one script.
  const double most_acts = source == Source::action_in_a_game ? 16 : 1000;
  const Spent acted = spent(variant, {source, number});
  const double acts =
      acted.work == 0 ? 1 : std::clamp(acting_seconds * acted.work / acted.seconds, 1.0, most_acts);
  return {source, number, static_cast<std::size_t>(acts)};
}

std::optional<BlindSearch::Choice> BlindSearch::action_that_is_due(Variant variant,
                                                                   const Abilities& abilities) {
  using enum Source;
  constexpr std::array<std::pair<Source, double>, 3> shares{
      {{action_in_a_game, 0.5}, {action_where_sparse, 0.5}, {action_where_contested, 0.2}}};
  const std::vector<Action>& actions = campaign_.scope.abilities.actions;
  for (const auto& [source, share] : shares) {
    for (std::size_t number = 0; number < actions.size(); ++number) {
      if (abilities.has(actions[number]) &&
          is_due(variant, {source, number}, share / static_cast<double>(actions.size())))
        return action_for(variant, source, number);
    }
  }
  return std::nullopt;
}

/// A counter has 8 or 16 bits, or fewer, whose period divides those. It may skip 0.
BlindSearch::Choice BlindSearch::next_wrapping(Variant variant) {
  constexpr std::array<std::size_t, 4> periods{256, 255, 65536, 65535};
  const Spent so_far = spent(variant, {Source::wrapping});
  const std::size_t period = periods.at(so_far.begun % periods.size());
  const double seconds = so_far.work > 0 ? so_far.seconds / so_far.work * static_cast<double>(period) : 0;
  // A long one waits until the search is old enough to afford it.
  const double affordable = std::min(campaign_.watch.seconds(), campaign_.end().seconds_left()) / 10;
  const bool is_affordable = so_far.work > 0 && seconds < affordable;
  return {Source::wrapping, is_affordable ? period : periods.at(so_far.begun % 2)};
}

/// An action has most of its time where it is cheapest.
BlindSearch::Choice BlindSearch::choose_for_only(Variant variant) {
  using enum Source;
  constexpr double others_share = 0.1;
  if (campaign_.scope.needs != Ask::act) return {from_position};
  const double sparse = spent(variant, {action_where_sparse}).seconds;
  for (const Source other : {action_where_contested, action_in_a_game}) {
    if (spent(variant, {other}).seconds < others_share * sparse) return action_for(variant, other, 0);
  }
  return action_for(variant, action_where_sparse, 0);
}

BlindSearch::Choice BlindSearch::choose(Variant variant, std::size_t item, const Abilities& abilities) {
  using enum Source;
  constexpr double before_a_history = 0.4;
  constexpr double between_histories = 2.5;
  if (variant == Variant::usual) {
    if (const std::size_t next = spent(variant, {kept}).begun; item % 3 == 2 && next < kept_.size())
      return {kept, next};
    if (next_depth_ != 0 && abilities.own.has(Ask::perft) && is_due(variant, {deep_count}, 1.5))
      return {deep_count, std::exchange(next_depth_, 0)};
    if (!census_.finished() && abilities.own.has(Ask::hash) && is_due(variant, {hashes}, 1.5))
      return {hashes, spent(variant, {hashes}).begun};
  }
  if (const std::optional<Choice> action = action_that_is_due(variant, abilities)) return *action;
  if (is_due(variant, {wrapping}, 0.1)) return next_wrapping(variant);

  const Spent games = spent(variant, {from_start});
  const std::size_t histories = spent(variant, {history}).begun;
  // Games from the usual start are three times as long.
  if (games.seconds < before_a_history + between_histories * static_cast<double>(histories))
    return {item % 4 == 0 ? from_start : from_position};
  // A history gets a second, or a twentieth of a longer run, so that a slow engine can have whole ones too.
  const double left = campaign_.end().seconds_left();
  const double commands = games.work / games.seconds * std::max(std::min(1.0, left), left / 20);
  return {history, histories,
          static_cast<std::size_t>(std::clamp<double>(commands, contest_command_limit, longest_history))};
}

/// It is empty for a script that plays none.
Game BlindSearch::game_for(Choice choice, Rng& rng) const {
  using enum Source;
  const Material material = campaign_.options.material;
  switch (choice.source) {
    case from_start:
      return fresh_game(rng, Opening::usual, material);
    case from_position:
      return fresh_game(rng, Opening::any, material);
    case action_in_a_game: {
      const Opening opening = rng.chance(25) ? Opening::usual : Opening::any;
      return fresh_game(rng, opening, material);
    }
    case untidy:
      return untidy_game();
    case history:
      return long_history(choice.number, choice.size, rng);
    case deep_count:
      return {parse_fen("k8/9/9/9/9/9/9/9/9/8K w"), {}};
    case kept: {
      const auto& [file, opening] = kept_[choice.number];
      const Game game =
          decode_game(fs::exists(file) ? load_bytes(file) : "", opening);  // It may have been pruned.
      return allows(material, game) ? game : Game{};
    }
    default:
      return {};
  }
}

Script BlindSearch::script_for(const Game& game, Choice choice, Rng& rng) const {
  using enum Source;
  if (choice.source == hashes) return census_.script(choice.number);
  if (choice.source == deep_count)
    return {{game.start, {{Ask::position}, {Ask::perft, {}, static_cast<std::uint8_t>(choice.number)}}}};

  const Scope& scope = campaign_.scope;
  const Abilities abilities = choice.omissions.taken_from(scope.abilities);
  const auto next_position = [&] {
    const auto draw = choice.source == action_where_contested ? contested_position : sparse_position;
    return without(choice.omissions.kinds, draw(rng, campaign_.options.material));
  };
  if (choice.source == wrapping) return wrapping_script(choice.number, next_position, abilities);
  if (choice.acts() && choice.source != action_in_a_game)
    return acting_script(scope.abilities.actions[choice.number], choice.size, next_position, abilities);

  Rigour rigour = scope.rigour;
  if (choice.source == untidy)
    rigour = {.acts_every = 1, .only = rigour.only, .only_about = rigour.only_about};
  if (choice.acts()) {
    rigour.action = scope.abilities.actions[choice.number];
    rigour.acts_every = 1 + game.commands.size() / choice.size;
  }
  return questions_about(game, abilities, rigour);
}

bool BlindSearch::has_passed_a_game(Variant variant) const {
  const std::scoped_lock lock(campaign_.mutex);
  return passed_a_game_.contains(variant);
}

void BlindSearch::add_findings() const {
  Result& result = campaign_.result;
  if (census_.positions() > 0) result.counts[Count::hashes] = census_.positions();
  if (kept_played_ < kept_.size())
    result.notes.emplace_back(phrase::corpus_sampled, kept_played_, kept_.size());
}

}  // namespace duckchess
