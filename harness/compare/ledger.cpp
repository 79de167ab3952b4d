#include "ledger.hpp"

#include <algorithm>
#include <cmath>

#include "duckchess/text.hpp"
#include "games/rules/names.hpp"
#include "games/rules/symmetry.hpp"
#include "support/text/wire.hpp"

namespace duckchess {
namespace {

/// From this width, no two positions may clash that are neighbours, or are all that a script holds.
constexpr int fairly_wide = 30;

using Claim = Inspection::Statement::Claim;

bool is_a_breach(const Inspection::Statement& said) {
  return said.claim == Claim::broken || said.claim == Claim::unequal;
}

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

std::size_t positions_to_tell_apart(int hash_bits) {
  constexpr double chance_of_a_clash = 1e-4;
  if (hash_bits < fairly_wide) return 0;
  return static_cast<std::size_t>(std::min(1e6, std::sqrt(std::ldexp(2 * chance_of_a_clash, hash_bits))));
}

std::optional<Failure> Ledger::record(const std::string& key, const Note& what, std::string value,
                                      Place now) {
  const auto [entry, is_new] = said_.try_emplace(key, Entry{value, now});
  Entry earlier = entry->second;
  if (is_new || earlier.value == value) return std::nullopt;
  // An object that has just been set up has had no chance to go wrong.
  if (earlier.at.game != now.game && earlier.at.request > now.request) {
    std::swap(earlier.value, value);
    now = earlier.at;
  }
  return Failure{.symptom = Symptom::invariant,
                 .name = what,
                 .expected = earlier.value,
                 .actual = value,
                 .details = {Note({"it differs for the same position, depending on how that was reached",
                                   "同一个局面，到达的方式不同，这个值就不同"})},
                 .request = {.ask = Ask::inspect, .is_compared = true},
                 .at = now};
}

/// A run holds millions of scripts, so a narrow hash is let off a clash that might come by chance in one.
std::optional<Failure> Ledger::clash(std::size_t speaker, const Position& position, Hash hash, Place now) {
  const std::uint64_t own = static_cast<std::uint64_t>(hash) + speaker * 0x9E3779B97F4A7C15;
  const bool is_second = hashed_.size() < 2 * (speaker + 1);
  for (auto [other, end] = hashed_.equal_range(own); other != end && hash_bits_ >= fairly_wide; ++other) {
    const auto failure = [&, earlier = other->second](const Note& how) {
      return Failure{.symptom = Symptom::invariant,
                     .name = "hash-tells-positions-apart",
                     .details = {how},
                     .sharing_a_hash = {earlier, position},
                     .at = now};
    };
    const bool may_be_chance =
        hash_bits_ < wide_hash && position.to_move != other->second.to_move && !is_second;
    if (std::optional<Note> how = only_difference(position, other->second); how && !may_be_chance)
      return failure(*how);
    const Phrase advice = hash_bits_ >= wide_hash
                              ? Phrase{"if it has fewer than {0} bits, say so with hash_bits",
                                       "如果哈希不足 {0} 位，请用 hash_bits 说明"}
                              : Phrase{
                                    "any hash of {0} bits has such pairs, so this is a fault only if it was "
                                    "found with that hash_bits",
                                    "{0} 位的哈希总有这样的局面对，只有在这个 hash_bits 下找到的才是错误"};
    if (hash_bits_ >= wide_hash || is_second)
      return failure(Note({"these two positions have the same hash, {0}:\n{1}\n{2}\n{3}",
                           "这两个局面的哈希值相同，都是 {0}：\n{1}\n{2}\n{3}"},
                          reply_line(hash), to_fen(other->second), to_fen(position),
                          Note(advice, hash_bits_)));
  }
  hashed_.emplace(own, position);
  return std::nullopt;
}

void Ledger::follow_move() { ++objects_.back().moves; }

void Ledger::follow(Ask ask, const Reply& right) {
  Object& object = objects_.back();
  if (ask == Ask::null || (ask == Ask::play && std::get<Answer>(right).valid())) follow_move();
  if (ask == Ask::batch)
    object.moves += std::ranges::count_if(std::get<std::vector<Answer>>(right), &Answer::valid);
  if (ask == Ask::undo) {
    while (!object.stated.empty() && object.stated.back().moves == object.moves) object.stated.pop_back();
    --object.moves;
  }
  if (ask == Ask::copy) objects_.emplace_back(object);
  if (ask == Ask::drop && objects_.size() > 1) objects_.pop_back();
  if (ask == Ask::position) objects_.assign(1, {});
}

std::optional<Failure> Ledger::if_not_restored(const std::string& key, const Inspection::Statement& said,
                                               Place now) {
  Object& object = objects_.back();
  for (auto before = object.stated.rbegin(); before != object.stated.rend() && before->moves == object.moves;
       ++before) {
    if (before->key != key) continue;
    if (before->value == said.actual) return std::nullopt;
    return Failure{.symptom = Symptom::invariant,
                   .name = said.name,
                   .expected = before->value,
                   .actual = said.actual,
                   .details = {Note({"it is not what it was earlier at this point of the game",
                                     "它与对局先前走到这里时的值不同"})},
                   .at = now};
  }
  object.stated.push_back({object.moves, key, said.actual});
  return std::nullopt;
}

std::vector<Failure> Ledger::check(std::size_t speaker, const Position& position, Request request,
                                   const Reply& reply, Place now) {
  const auto key_of = [&](const Position& where) {
    return to_wire(speaker) + to_wire(request.action) + to_wire(where);
  };
  const std::string key = key_of(position);
  if (const auto* const hash = std::get_if<Hash>(&reply)) {
    const std::size_t known = said_.size();
    if (std::optional<Failure> differs = record(key, kind_of(Ask::hash).invariant, reply_line(reply), now))
      return {*differs};
    if (said_.size() == known) return {};
    if (std::optional<Failure> shared = clash(speaker, position, *hash, now)) return {*shared};
    return {};
  }
  std::unordered_map<std::string_view, int> times_named;
  for (const Inspection::Statement& said : std::get<Statements>(reply)) {
    Failure broken{.symptom = Symptom::invariant, .name = said.name, .at = now};
    if (said.claim == Claim::broken) broken.details = {said.actual};
    if (said.claim == Claim::unequal)
      std::tie(broken.expected, broken.actual) = std::tie(said.expected, said.actual);
    if (is_a_breach(said)) return {broken};
    if (said.claim == Claim::recorded) continue;
    const std::string name = to_wire(times_named[said.name]++) + said.name;
    const std::optional<Failure> differs =
        said.claim == Claim::restored
            ? if_not_restored(to_wire(speaker) + to_wire(request.action) + name, said, now)
            : record(key + name, said.name, said.actual, now);
    if (differs) return {*differs};
    if (said.claim != Claim::symmetric) continue;
    const Position flipped = Symmetry{.flip = true}(position);
    const auto other = said_.find(key_of(flipped) + name);
    if (other == said_.end() || other->second.value == said.actual) continue;
    broken.request.is_compared = true;
    broken.details = {Note({"it is {0} here, but {1} with the board flipped and the sides swapped:\n{2}",
                            "这里的值是 {0}，但把棋盘上下翻转并交换双方后是 {1}：\n{2}"},
                           said.actual, other->second.value, to_fen(flipped))};
    return {broken};
  }
  return {};
}

std::vector<Failure> against_baseline(const Statements& baseline, const Statements& own,
                                      std::uint64_t& compared) {
  // A name may be given several times, as for each depth of a search.
  std::unordered_map<std::string_view, Statements::const_iterator> next;
  for (const Inspection::Statement& said : own) {
    if (is_a_breach(said)) continue;
    auto& old = next.try_emplace(said.name, baseline.begin()).first->second;
    old = std::find_if(old, baseline.end(),
                       [&](const auto& each) { return !is_a_breach(each) && each.name == said.name; });
    if (old == baseline.end()) continue;
    ++compared;
    if (const std::string& was = old++->actual; was != said.actual)
      return {
          {.symptom = Symptom::unlike_baseline, .name = said.name, .expected = was, .actual = said.actual}};
  }
  return {};
}

}  // namespace duckchess
