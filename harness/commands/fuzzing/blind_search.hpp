// The search that any engine can have. No coverage comes back, so the corpus does not grow.
#pragma once

#include "campaign.hpp"

namespace duckchess {

class BlindSearch {
 public:
  /// With `reads_corpus`, the shipped build also plays the inputs that fuzz targets have kept.
  BlindSearch(Campaign& campaign, bool reads_corpus);

  /// Work for that build's workers, which any thread may ask for. It refers to this.
  Workers::Work games(Variant variant, std::size_t count);
  /// Says so if there was no time for all the kept inputs.
  std::optional<Note> corpus_note() const;

 private:
  struct Choice {
    enum class Source : std::uint8_t { kept, from_start, from_position, history };

    Source source;
    std::size_t longest = 0;
    std::size_t number = 0;  ///< Among the kept inputs, or the histories.
  };

  Choice choose(Variant variant, std::size_t item);
  Game game_for(std::uint64_t stream, Choice choice) const;

  Campaign& campaign_;
  std::vector<std::pair<fs::path, Opening>> kept_;

  // The campaign's mutex guards the rest.
  std::map<Variant, std::size_t> histories_given_;
  std::size_t kept_given_ = 0;
  std::size_t kept_played_ = 0;
  std::uint64_t works_ = 0;
};

}  // namespace duckchess
