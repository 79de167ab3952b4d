#include "bug_list.hpp"

#include <algorithm>

#include "shrink/edits.hpp"

namespace duckchess {
namespace {

/// One identity for each suspect.
std::vector<Identity> split(const Identity& identity) {
  std::vector<Identity> parts(std::max<std::size_t>(identity.suspects.size(), 1), identity);
  for (std::size_t i = 0; i < identity.suspects.size(); ++i) parts[i].suspects = {identity.suspects[i]};
  return parts;
}

bool holds(const std::vector<Identity>& list, const Identity& identity) {
  return std::ranges::count(list, identity) > 0;
}

}  // namespace

bool BugList::knows(const Identity& identity) const {
  // "No attacker" is a suspect in every check that is wrongly reported, and comes last. It explains one only
  // when the more particular suspects have been cleared.
  bool all_cleared = true;
  for (const Identity& part : split(identity)) {
    const bool vague = !part.suspects.empty() && part.suspects[0].topic == Topic::no_attacker;
    if (holds(explained_, part) && (all_cleared || !vague)) return true;
    all_cleared = all_cleared && holds(cleared_, part);
  }
  return false;
}

void BugList::dismiss(const Identity& identity) { explained_.push_back(split(identity).front()); }

void BugList::enter(Bug bug, const Identity& seen) {
  const Identity root = bug.root = split(bug.root).front();
  dismiss(bug.finding.identity);
  dismiss(root);
  if (!knows(seen)) std::ranges::copy(split(seen), std::back_inserter(cleared_));

  const auto same = std::ranges::find(entries_, root, &Bug::root);
  if (same != entries_.end()) return absorb(*same, std::move(bug));
  entries_.push_back(std::move(bug));
  generalise(root);
}

void BugList::absorb(Bug& entry, Bug other) {
  if (simpler(other.finding.game, entry.finding.game)) {
    std::swap(entry, other);
    std::ranges::copy_if(other.notes, std::back_inserter(entry.notes),
                         [](const Note& note) { return note.about == About::also_shows_as; });
  }
  const Note note{About::also_shows_as, {split(other.finding.identity).front()}};
  if (std::ranges::count(entry.notes, note) == 0) entry.notes.push_back(note);
}

/// The same rule broken for four kinds of piece is one mistake that all kinds share.
void BugList::generalise(const Identity& root) {
  constexpr std::ptrdiff_t enough_kinds = 4;
  if (root.suspects.empty() || !root.suspects[0].kind) return;
  const auto other = [&](const Bug& entry) {
    return entry.root.field != root.field || entry.root.suspects.empty() ||
           entry.root.suspects[0].topic != root.suspects[0].topic;
  };
  if (std::ssize(entries_) - std::ranges::count_if(entries_, other) < enough_kinds) return;
  const auto alike = std::stable_partition(entries_.begin(), entries_.end(), other);
  for (auto entry = alike + 1; entry != entries_.end(); ++entry) absorb(*alike, std::move(*entry));
  entries_.erase(alike + 1, entries_.end());
}

}  // namespace duckchess
