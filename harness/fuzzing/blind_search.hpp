// The search that any engine can have. No coverage comes back, so the corpus does not grow.
#pragma once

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
    action
  };

  struct Choice {
    Source source;
    std::size_t number = 0;  ///< Among the kept inputs, histories, scripts of hashes or actions; or a depth.
    std::size_t size = 0;    ///< The length of a history, or how often to act.
  };
  /// What one build has spent on one kind of work.
  struct Spent {
    double seconds = 0;
    double work = 0;  ///< Commands, or acts.
    std::size_t begun = 0;
  };

  Workers::Work work(Variant variant, std::size_t count,
                     const std::function<Choice(std::size_t)>& choice_for);
  Spent& spent(Variant variant, Choice choice);
  void go_deeper(std::size_t depth, double seconds);
  Choice choose(Variant variant, std::size_t item);
  Game game_for(std::uint64_t stream, Choice choice) const;
  Script script_for(const Game& game, Choice choice) const;
  void take_in(Variant variant, Choice choice, const Game& game, const Script& asked, double seconds);

  Campaign& campaign_;
  std::vector<std::pair<fs::path, Opening>> kept_;

  // The campaign's mutex guards the rest.
  std::map<std::tuple<Variant, Source, std::size_t>, Spent> spent_;
  HashCensus census_;
  std::size_t next_depth_;  // Of a deep count. It is 0 while one is being made, and after the last.
  std::size_t kept_played_ = 0;
  std::uint64_t works_ = 0;
};

}  // namespace duckchess
