#include "ledger.hpp"

#include <algorithm>

#include "games/rules/names.hpp"
#include "protocol/wire.hpp"

namespace duckchess {
namespace {

/// How two positions differ, if that is only in the side to move or on one square.
std::optional<Note> only_difference(const Position& a, const Position& b) {
  std::vector<Square> squares;
  std::ranges::copy_if(all_squares, std::back_inserter(squares),
                       [&](Square square) { return a[square] != b[square]; });
  if (squares.size() + (a.to_move != b.to_move ? 1 : 0) != 1) return std::nullopt;
  if (squares.empty())
    return Note({"its hash is the same with the other side to move", "换成另一方行棋，哈希值却不变"});
  const auto content = [&](const Position& position) {
    return Note::of([&] { return a_piece(position[squares[0]]); });
  };
  return Note({"its hash is the same whether {0} holds {1} or {2}", "{0} 上是{1}还是{2}，哈希值都一样"},
              squares[0], content(a), content(b));
}

}  // namespace

std::optional<Failure> Ledger::record(const std::string& key, const Note& what, std::string value,
                                      Place now) {
  const auto [entry, is_new] = said_.try_emplace(key, Entry{value, now});
  Entry earlier = entry->second;
  if (is_new || earlier.value == value) return std::nullopt;
  // An object that has just been set up has had no chance to go wrong.
  if (earlier.at.game != now.game && earlier.at.request > now.request)
    std::swap(earlier.value, value), now = earlier.at;
  return Failure{.symptom = Symptom::invariant,
                 .name = what,
                 .expected = earlier.value,
                 .actual = value,
                 .details = {Note({"it differs for the same position, depending on how that was reached",
                                   "同一个局面，到达的方式不同，这个值就不同"})},
                 .at = now};
}

std::vector<Failure> Ledger::check(std::size_t speaker, const Position& position, const Reply& reply,
                                   Place now) {
  using Claim = Inspection::Statement::Claim;
  const std::string key = to_wire(speaker) + to_wire(position);
  if (const auto* const hash = std::get_if<Hash>(&reply)) {
    const std::size_t known = said_.size();
    if (std::optional<Failure> differs = record(key, kind_of(Ask::hash).invariant, reply_line(reply), now))
      return {*differs};
    if (said_.size() == known) return {};
    const std::uint64_t own = static_cast<std::uint64_t>(*hash) + speaker * 0x9E3779B97F4A7C15;
    for (auto [other, end] = hashed_.equal_range(own); other != end; ++other) {
      if (const std::optional<Note> how = only_difference(position, other->second))
        return {{.symptom = Symptom::invariant,
                 .name = "hash-tells-positions-apart",
                 .details = {*how},
                 .at = now}};
    }
    hashed_.emplace(own, position);
    return {};
  }
  for (const Inspection::Statement& said : std::get<Statements>(reply)) {
    Failure broken{.symptom = Symptom::invariant, .name = said.name, .at = now};
    if (said.claim == Claim::broken) broken.details = {said.actual};
    if (said.claim == Claim::unequal)
      std::tie(broken.expected, broken.actual) = std::tie(said.expected, said.actual);
    if (said.claim != Claim::of_position) return {broken};
    if (std::optional<Failure> differs = record(key + '=' + said.name, said.name, said.actual, now))
      return {*differs};
  }
  return {};
}

}  // namespace duckchess
