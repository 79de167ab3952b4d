#include "program_symptoms.hpp"

#include <algorithm>
#include <utility>

#include "diagnose/edited_rules.hpp"

namespace duckchess {
namespace {

bool is_about_format(const Failure& failure) {
  return std::holds_alternative<std::string>(failure.actual) || failure.symptom == Symptom::extra_output;
}

/// The kind of piece that the game's last command is for, or that it takes if that is what is misnamed.
std::optional<Kind> piece_at_issue(const Bug& bug) {
  const Game game = game_of(bug.shown);
  if (game.commands.empty() || !game.commands.back().on_board()) return std::nullopt;
  const auto [from, to] = game.commands.back();
  const Piece piece =
      Board::of(game, game.commands.size() - 1)[bug.failure().field == Field::captured ? to : from];
  return piece ? std::optional(piece.kind()) : std::nullopt;
}

std::vector<Failure> predicted(const Cause& cause, const Bug& bug) {
  return cause.edits ? predicted_failures(*cause.edits, game_of(bug.shown)) : std::vector<Failure>{};
}

bool is_searched_later(Variant build, Variant other) {
  constexpr std::array in_order{Variant::usual, Variant::unoptimised, Variant::sanitized};
  return std::ranges::find(in_order, build) > std::ranges::find(in_order, other);
}

/// For a failure that is no readable answer, beside a mistake that spoils that field.
bool follows_from_a_mistake(const Bug& bug, const Cause& cause, Field spoilt) {
  const Failure& failure = bug.failure();
  if (is_about_format(failure) && failure.field == spoilt) return true;
  // It has made a move that it should have refused, which no mistake in a name accounts for.
  if (is_about_format(failure) && failure.field == Field::validity && !is_a_name(spoilt)) return true;
  const bool board_is_unknown = spoilt == Field::validity && !cause.edits && !cause.culprit;
  if (board_is_unknown && is_a_name(failure.field)) return true;
  // Even the shortest game needs that mistake, or its piece.
  return (cause.culprit && cause.culprit == piece_at_issue(bug)) || !predicted(cause, bug).empty();
}

bool follows_from(const Bug& bug, const Bug& other) {
  const Failure& failure = bug.failure();
  const Failure& root = other.failure();
  if (bug.cause && other.cause) {  // A further build has the same mistake.
    return is_searched_later(failure.variant, root.variant) &&
           (!bug.cause->edits || includes(predicted(*other.cause, bug), failure));
  }
  // A program that reads memory that it does not own may answer anything.
  if (bug.cause)
    return !bug.cause->edits && (root.symptom == Symptom::unrepeatable || is_a_crash(root.symptom));
  if (other.cause) return follows_from_a_mistake(bug, *other.cause, root.field);
  // One slip may end each build in another way, but it is on the same line.
  if (!root.site.place.empty() && root.site.place == failure.site.place) return true;
  if (is_about_format(failure) && is_about_format(root))
    return (failure.field == Field::validity) == (root.field == Field::validity);
  if (is_about_format(failure)) return is_a_crash(root.symptom);
  return (is_a_crash(failure.symptom) || failure.symptom == Symptom::unrepeatable) &&
         failure.site.place.empty() && !root.site.place.empty();
}

}  // namespace

std::vector<Bug> with_symptoms_under_their_causes(std::vector<Bug> bugs) {
  for (std::size_t i = bugs.size(); i-- > 0;) {
    const auto root = std::ranges::find_if(
        bugs, [&](const Bug& other) { return &other != &bugs[i] && follows_from(bugs[i], other); });
    if (root == bugs.end()) continue;
    const std::vector<Bug> its_own = std::exchange(bugs[i].also, {});
    root->also.push_back(bugs[i]);
    root->also.insert(root->also.end(), its_own.begin(), its_own.end());
    bugs.erase(bugs.begin() + static_cast<std::ptrdiff_t>(i));
  }
  return bugs;
}

}  // namespace duckchess
