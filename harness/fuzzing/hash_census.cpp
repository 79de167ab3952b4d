#include "hash_census.hpp"

#include "games/generate/positions.hpp"

namespace duckchess {

HashCensus::HashCensus(const UnderTest::Facts& facts, Material material)
    : names_(facts.names),
      material_(material),
      wanted_(facts.known.has(Ask::hash) ? positions_to_tell_apart(facts.abilities.hash_bits) : 0),
      seen_(names_.size()) {}

/// Each position is a step from the one before, as keys that depend on each other cancel out between near
/// ones.
Script HashCensus::script(std::size_t number) const {
  constexpr std::size_t games = 1000;
  constexpr std::size_t steps_from_each = 100;
  Rng rng(0, number);
  Script asked;
  Position position;
  for (std::size_t game = 0; game < games; ++game) {
    if (game % steps_from_each == 0) position = generate_position(rng, material_);
    const SquareSet occupied = Board(position).occupied();
    const Square from = rng.pick(occupied);
    std::swap(position[from], position[rng.chance(30) ? rng.pick(occupied) : rng.pick(all_squares)]);
    if (rng.chance(30)) position = with_turn_passed(position);
    asked.push_back({position, {{Ask::position}, {Ask::hash}}});
  }
  return asked;
}

void HashCensus::hear(std::size_t number, const Script& script, const Run& run) {
  for (std::size_t i = 0; i < run.hashes.size() && !finished(); ++i) {
    const std::size_t speaker = i % names_.size();
    const std::size_t game = i / names_.size();
    const Position& position = script[game].start.value();
    const Entry entry{
        std::hash<std::string_view>{}({reinterpret_cast<const char*>(&position), sizeof position}),
        static_cast<std::uint32_t>(number), static_cast<std::uint32_t>(game)};
    const auto [known, is_new] = seen_[speaker].try_emplace(run.hashes[i], entry);
    positions_ += is_new && speaker + 1 == names_.size() ? 1 : 0;
    if (known->second.fingerprint == entry.fingerprint) continue;
    const Failure failure{.symptom = Symptom::invariant,
                          .subject = names_[speaker],
                          .name = "hash-tells-positions-apart",
                          .request = {Ask::hash},
                          .at = {1, 1}};
    has_clashed_ = true;
    clash_ = {failure,
              AskedScripts::of({this->script(known->second.script)[known->second.game], script[game]}),
              false};
  }
}

}  // namespace duckchess
