#include "diagnose/unexplained.hpp"

#include <functional>
#include <set>

#include "diagnose/odd_start.hpp"

namespace duckchess {
namespace {

constexpr std::size_t most_pieces = 3;   // If more move wrongly, it is the board or their shared code.
constexpr std::size_t fewest_games = 4;  // In fewer, one piece may be in every failure by chance.

using Surprise = std::pair<Clue, const PlayedGame*>;

bool is_about_a_move(const Clue& clue) {
  return clue.field == Field::validity && clue.area == Area::moves_and_check;
}

bool is_a_refusal(const Clue& wrong_move) {
  return !wrong_move.questions.empty() && objections_to(wrong_move.questions[0]) == 0;
}

/// Takes out those that it may cause, and counts them.
void add_unexplained(Mistake mistake, std::vector<Surprise>& surprises, std::vector<Mistake>& mistakes) {
  const auto own = std::ranges::stable_partition(
      surprises, [&](const Surprise& each) { return !mistake.may_cause(each.first); });
  if (own.empty()) return;

  std::size_t wrong_moves = 0;
  std::size_t refusals = 0;
  for (const auto& [clue, game] : own) {
    if (!is_about_a_move(clue)) continue;
    ++wrong_moves;
    if (is_a_refusal(clue)) ++refusals;
  }
  mistake.only_refuses = refusals > 0 && refusals == wrong_moves;
  mistake.cause.unpredicted = own.size();
  surprises.erase(own.begin(), own.end());
  mistakes.push_back(mistake);
}

/// The checks in which one piece alone is at issue: it is all that attacks a captain, or with `imagined`, all
/// that is aimed at one and blocked. Each counts on the move that brings it about, and not for as long as it
/// lasts.
struct LoneChecks {
  double asked = 0;
  double wrong = 0;
  std::set<int> squares{};  // From which it was wrong.
  std::set<const PlayedGame*> games{};

  double rate() const { return wrong / std::max(asked, 1.0); }
};

/// By kind, and after those the positions in which no piece is at issue.
std::vector<LoneChecks> lone_checks(const Evidence& evidence, bool imagined) {
  std::vector<LoneChecks> by_kind(all_kinds.size() + 1);
  for (const Observation& seen : evidence.all()) {
    if (!seen.shows_check() || seen.ply.after->over || seen.ply.after->check == imagined ||
        seen.predicted != 0 || seen.repeats)
      continue;
    const std::vector<Question> questions = Clue(seen.ply, Field::check).questions;
    // Two captains attack each other.
    if (std::ranges::count_if(questions, [](const Question& each) {
          return !each.piece().is(Kind::captain) || each.piece().is(Side::red);
        }) > 1)
      continue;
    LoneChecks& lone = questions.empty() ? by_kind.back() : by_kind[index(questions[0].piece().kind())];
    if (!questions.empty()) {
      const Question before{seen.ply.before, questions[0].from, questions[0].to, true};
      if (before.piece() == questions[0].piece() && objections_to(before) == objections_to(questions[0]))
        continue;
    }
    ++lone.asked;
    if ((seen.wrong & bit_of(Field::check)) == 0) continue;
    ++lone.wrong;
    lone.squares.insert(questions.empty() ? 0 : questions[0].from.index());
    lone.games.insert(seen.source);
  }
  return by_kind;
}

/// The kinds that go wrong when they alone are at issue, far more often than the kinds that go wrong least.
std::vector<Kind> kinds_that_check_wrongly(const Evidence& evidence, bool some_move_oddly) {
  std::vector<Kind> kinds;
  for (const bool imagined : {false, true}) {
    const std::vector<LoneChecks> by_kind = lone_checks(evidence, imagined);
    // Checks from nowhere come whoever else happens to be aimed, and a piece that moves oddly may give them.
    if (imagined && (some_move_oddly || by_kind.back().games.size() >= fewest_games)) break;
    std::vector<Kind> ranked(all_kinds.begin(), all_kinds.end());
    std::ranges::stable_sort(ranked, std::greater{}, [&](Kind kind) { return by_kind[index(kind)].rate(); });
    double asked = by_kind.back().asked;
    double wrong = by_kind.back().wrong;
    for (const Kind kind : std::span(ranked).subspan(most_pieces)) {
      asked += by_kind[index(kind)].asked;
      wrong += by_kind[index(kind)].wrong;
    }
    for (const Kind kind : std::span(ranked).first(most_pieces)) {
      const LoneChecks& own = by_kind[index(kind)];
      if (own.games.size() >= fewest_games && own.squares.size() > 1 &&
          own.rate() * asked >= contrast * std::max(wrong, 1.0))
        kinds.push_back(kind);
    }
  }
  return kinds;
}

/// Whether the wrong checks that are left are of several kinds of piece, and none came before a captain had
/// moved, though many should have by chance.
bool follows_no_captain(const Evidence& evidence, const std::vector<Surprise>& left) {
  const auto is_left = [&](Kind kind) {
    return std::ranges::any_of(left, [&](const Surprise& each) { return each.first.involves(kind); });
  };
  std::array<double, 2> checks{};  // Before a captain has moved, and after.
  std::array<double, 2> wrong{};
  bool has_moved = false;
  for (const Observation& seen : evidence.all()) {
    has_moved = seen.index == 0 ? seen.source->game.start.has_value() : has_moved;
    if (!seen.ply.played) continue;
    has_moved = has_moved || seen.ply.move().piece().is(Kind::captain);
    if (!seen.ply.after->check || attackers_in(*seen.ply.after) == attackers_in(*seen.ply.before)) continue;
    ++checks[has_moved];
    const auto is_it = [&](const Surprise& each) {
      return !each.first.questions.empty() && each.first.questions[0].state == seen.ply.after;
    };
    wrong[has_moved] +=
        (seen.surprises() & bit_of(Field::check)) != 0 && std::ranges::any_of(left, is_it) ? 1 : 0;
  }
  return std::ranges::count_if(all_kinds, is_left) > 1 && wrong[0] == 0 &&
         wrong[1] * checks[0] > contrast * checks[1];
}

/// Shares the surprises out among mistakes that no edit describes. Each mistake takes all that it may cause.
class SurpriseSorter {
 public:
  explicit SurpriseSorter(const Evidence& evidence) : evidence_(evidence) {
    for (const Observation& seen : evidence.all()) {
      for (const Field field : answer_fields) {
        if ((seen.surprises() & bit_of(field)) != 0 && !seen.repeats)
          left_.emplace_back(Clue(seen.ply, field), seen.source);
      }
    }
  }

  std::vector<Mistake> run() {
    if (const SquareSet odd = odd_at_start(evidence_); !odd.empty())
      blame_what_all_share({.odd_at_start = odd});
    blame_moves();
    blame_checks();
    for (const Area area : {Area::moves_and_check, Area::names, Area::the_end}) {
      if (area != Area::the_end) blame_one_piece_for_all_in(area);
      for (const Mistake& known : mistakes_)
        std::erase_if(left_, [&](const Surprise& each) { return known.may_imagine(each.first); });
      add({}, area);
    }
    return std::move(mistakes_);
  }

 private:
  using Wanted = std::function<bool(const Clue&)>;

  void add(const Cause& cause, Area area) { add_unexplained({cause, area}, left_, mistakes_); }

  /// It takes all the surprises, but for those of a piece that has a mistake of its own as well.
  void blame_what_all_share(const Cause& cause) {
    for (const auto& [kind, errors] : steady_errors_of_lone_kinds(evidence_, cause.odd_at_start)) {
      const Mistake own{{.culprit = kind}, Area::moves_and_check, errors};
      if (games_with([&](const Clue& clue) { return own.is_shown_by(clue); }) > 0)
        add_unexplained(own, left_, mistakes_);
    }
    add(cause, Area::everything);
  }

  void blame_moves() {
    const auto games_moving = [&](Kind kind) {
      return games_with([&](const Clue& clue) { return is_about_a_move(clue) && clue.involves(kind); });
    };
    const auto moves_nothing = [](const Clue& clue) {
      return is_about_a_move(clue) && clue.questions.empty();
    };
    if (std::ranges::count_if(all_kinds, games_moving) > std::ptrdiff_t{most_pieces} ||
        games_with(moves_nothing) > 0)
      blame_what_all_share({});
    for (const Kind kind : all_kinds) {
      if (games_moving(kind) >= fewest_games && errs_on_several_squares(kind, is_about_a_move))
        add({.culprit = kind}, Area::moves_and_check);
    }
  }

  void blame_checks() {
    if (left_.empty()) return;
    const std::vector<Kind> kinds = kinds_that_check_wrongly(evidence_, !mistakes_.empty());
    // A search that overlooks a row, say, fails most often for the pieces that begin there, but not only.
    const auto is_missed_for_another = [&](const Clue& clue) {
      return clue.field == Field::check && clue.area == Area::moves_and_check && !clue.imagined_check &&
             std::ranges::none_of(kinds, [&](Kind kind) { return clue.involves(kind); });
    };
    if (games_with(is_missed_for_another) == 0) {
      for (const Kind kind : kinds) add({.culprit = kind}, Area::moves_and_check);
    }
    if (follows_no_captain(evidence_, left_)) add({.loses_a_captain = true}, Area::moves_and_check);
  }

  void blame_one_piece_for_all_in(Area area) {
    const auto is_here = [&](const Clue& clue) { return clue.area == area; };
    if (games_with(is_here) < fewest_games) return;
    for (const Kind kind : all_kinds) {
      const auto is_another = [&](const Clue& clue) {
        return is_here(clue) && (!clue.involves(kind) || clue.field == Field::captured);
      };
      if (games_with(is_another) == 0 && errs_on_several_squares(kind, is_here)) add({.culprit = kind}, area);
    }
  }

  std::size_t games_with(const Wanted& wanted) const {
    std::set<const PlayedGame*> games;
    for (const auto& [clue, game] : left_) {
      if (wanted(clue)) games.insert(game);
    }
    return games.size();
  }

  /// If it goes wrong on one square alone, the program may have something else standing there.
  bool errs_on_several_squares(Kind kind, const Wanted& wanted) const {
    std::set<int> squares;
    for (const auto& [clue, game] : left_) {
      for (const Question& each : clue.questions) {
        if (wanted(clue) && each.piece().is(kind)) squares.insert(each.from.index());
      }
    }
    return squares.size() > 1;
  }

  const Evidence& evidence_;
  std::vector<Surprise> left_;
  std::vector<Mistake> mistakes_;
};

}  // namespace

std::vector<Mistake> unexplained_mistakes(const Evidence& evidence) { return SurpriseSorter(evidence).run(); }

}  // namespace duckchess
