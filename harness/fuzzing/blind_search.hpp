// The search that any engine can have. No coverage comes back, so the corpus does not grow.
#pragma once

#include <set>

#include "campaign.hpp"
#include "hash_census.hpp"

namespace duckchess {

class BlindSearch {
 public:
  /// With `reads_corpus`, the shipped build also plays the inputs that fuzz targets have kept.
  BlindSearch(Campaign& campaign, bool reads_corpus);

  /// Work for that build's workers, which any thread may ask for. It refers to this.
  Workers::Work games(Variant variant);
  /// Work that a pass needs of each build: a game from each kind of start, and one with every kind of
  /// request.
  Workers::Work first_games(Variant variant);
  /// Whether that build has been compared to the end of some game.
  bool has_passed_a_game(Variant variant) const;
  /// Adds to the result what the search has seen.
  void add_findings() const;

 private:
  enum class Source : std::uint8_t {
    from_start,
    from_position,
    untidy,
    kept,
    history,
    hashes,
    deep_count,
    wrapping,
    action_in_a_game,
    action_where_sparse,
    action_where_contested,
  };

  struct Choice {
    Source source;
    /// Among the kept inputs, histories, scripts of hashes or actions; or a depth, or a period.
    std::size_t number = 0;
    std::size_t size = 0;  ///< The length of a history, or how often to act.
    Omissions omissions{};

    bool acts() const {
      using enum Source;
      return source == action_in_a_game || source == action_where_sparse || source == action_where_contested;
    }
  };
  /// What one build has spent on one kind of work.
  struct Spent {
    double seconds = 0;
    double work = 0;  ///< Commands, or acts.
    std::size_t begun = 0;
  };

  Workers::Work work(Variant variant, std::size_t count,
                     const std::function<Choice(std::size_t, const Abilities&)>& choice_for);
  Spent& spent(Variant variant, Choice choice);
  void go_deeper(std::size_t depth, double seconds);
  bool is_due(Variant variant, Choice choice, double share);
  Choice action_for(Variant variant, Source source, std::size_t number);
  std::optional<Choice> action_that_is_due(Variant variant, const Abilities& abilities);
  Choice next_wrapping(Variant variant);
  Choice choose_for_only(Variant variant);
  Choice choose(Variant variant, std::size_t item, const Abilities& abilities);
  Game game_for(Choice choice, Rng& rng) const;
  Script script_for(const Game& game, Choice choice, Rng& rng) const;
  void take_in(Variant variant, Choice choice, const Game& game, const Script& asked, double seconds);

  Campaign& campaign_;
  std::vector<std::pair<fs::path, Opening>> kept_;

  // The campaign's mutex guards the rest.
  std::map<std::tuple<Variant, Source, std::size_t>, Spent> spent_;
  std::set<Variant> passed_a_game_;
  HashCensus census_;
  std::size_t next_depth_;  // Of a deep count. It is 0 while one is being made, and after the last.
  std::size_t kept_played_ = 0;
  std::uint64_t works_ = 0;
};

}  // namespace duckchess
