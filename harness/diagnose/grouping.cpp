#include "diagnose/grouping.hpp"

#include <cstdlib>
#include <numeric>
#include <set>

namespace duckchess {
namespace {

constexpr std::size_t most_pieces = 3;   // If more move wrongly, it is the board or their shared code.
constexpr std::size_t fewest_games = 4;  // In fewer, one piece may be in every failure by chance.
constexpr double contrast = 6;           // How many times as often something must go wrong, to be blamed.

Area area_of(const RuleEdit& edit) {
  if (edit.field == Field::moved || edit.field == Field::captured) return Area::names;
  return edit.field == Field::over || edit.waived == objection::game_over ? Area::the_end
                                                                          : Area::moves_and_check;
}

/// The straight or diagonal direction that the edit is about, if there is one.
std::optional<Square> direction_of(const RuleEdit& edit) {
  const std::optional<int> heading = edit.value_of(fact::heading);
  const Square step = heading ? offset_coded(*heading) : edit.step().value_or(Square{});
  const int length = std::gcd(step.x, step.y);
  if (length == 0 || std::max(std::abs(step.x), std::abs(step.y)) != length) return std::nullopt;
  return Square(step.x / length, step.y / length);
}

/// Whether it shows that the geometry which all pieces share is wrong.
bool upsets_every_piece(const RuleEdit& edit) {
  return !edit.kind() && edit.waived < objection::own_piece &&
         std::ranges::none_of(
             edit.conditions,
             [](const Condition& each) { return facts()[each.fact].about == Fact::About::play; });
}

bool is_only_of_check(const RuleEdit& edit) { return !edit.of_moves || edit.field == Field::check; }

/// The search for check may use the code that tests a move, but not the other way round.
bool may_account_for(const RuleEdit& edit, const RuleEdit& other) {
  return upsets_every_piece(edit) && (!is_only_of_check(edit) || is_only_of_check(other));
}

bool one_mistake(const RuleEdit& a, const RuleEdit& b) {
  if (area_of(a) != Area::moves_and_check || area_of(b) != Area::moves_and_check)
    return area_of(a) == area_of(b);
  if (may_account_for(a, b) || may_account_for(b, a)) return true;
  const bool alike = a.effect == b.effect && a.waived == b.waived;
  const std::optional<Square> first = direction_of(a);
  const std::optional<Square> second = direction_of(b);
  if (a.kind() && a.kind() == b.kind()) {  // Two slips go wrong in different ways, along different lines.
    return !first || !second || first->x * second->y == first->y * second->x ||
           (alike && a.settings() == b.settings()) || ((a.waived | b.waived) & objection::out_of_reach) != 0;
  }
  // Several kinds may share a table of directions, or a test of the edge, the target or the turn.
  const auto in_both = [&](const Condition& each) {
    return each.fact > fact::side && std::ranges::count(b.conditions, each) > 0;
  };
  return alike && (a.waived >= objection::own_piece || (first && first == second) ||
                   std::ranges::any_of(a.conditions, in_both));
}

bool is_plain(const Edits& edits) {
  constexpr int most_with_conditions = 4;
  return edits.rules.size() <= most_plain_edits &&
         std::ranges::count_if(edits.rules, [](const RuleEdit& edit) { return !edit.settings().empty(); }) <=
             most_with_conditions;
}

Mistake mistake_of(const Edits& edits) {
  if (edits.changes_state()) return {{std::make_shared<Edits>(edits)}, Area::everything};
  const std::optional<Kind> kind = edits.rules.front().kind();
  const bool one_kind = std::ranges::count(edits.rules, kind, &RuleEdit::kind) == std::ssize(edits.rules);
  return {{std::make_shared<Edits>(edits), one_kind ? kind : std::nullopt}, area_of(edits.rules.front())};
}

using Surprise = std::pair<Clue, const PlayedGame*>;

/// Takes out those that it may cause, and counts them.
void add_unexplained(Mistake mistake, std::vector<Surprise>& surprises, std::vector<Mistake>& mistakes) {
  mistake.cause.unpredicted =
      std::erase_if(surprises, [&](const Surprise& each) { return mistake.may_cause(each.first); });
  if (mistake.cause.unpredicted > 0) mistakes.push_back(mistake);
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
    if (!seen.ply.played || seen.ply.after->over || seen.ply.after->check == imagined ||
        seen.predicted != 0 || seen.repeats ||
        (seen.wrong & (bit_of(Field::validity) | bit_of(Field::over))) != 0)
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
    if (imagined && some_move_oddly) break;  // Such a piece gives checks from nowhere, whoever else is aimed.
    const std::vector<LoneChecks> by_kind = lone_checks(evidence, imagined);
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

}  // namespace

Clue::Clue(const Ply& ply, Field wrong)
    : field(wrong), imagined_check(wrong == Field::check && !ply.after->check) {
  if (field == Field::moved || field == Field::captured) area = Area::names;
  if (field == Field::over || (field == Field::check ? ply.after : ply.before)->over) area = Area::the_end;
  if (field == Field::check) questions = possible_checks(*ply.after, {});
  std::erase_if(questions, [&](const Question& each) {
    return (objections_to(each) & ~objection::game_over) !=
           (imagined_check && area != Area::the_end ? objection::blocked : 0);
  });
  if (field != Field::check && objections_to(ply.move()) != objection::no_piece) questions = {ply.move()};
}

bool Clue::involves(Kind kind) const {
  return std::ranges::any_of(questions, [&](const Question& each) { return each.piece().is(kind); });
}

bool Mistake::may_cause(const Clue& clue) const {
  return (area == Area::everything || area == clue.area) && (!cause.culprit || clue.involves(*cause.culprit));
}

std::vector<Mistake> plain_mistakes_in(const Edits& edits) {
  // Two kinds share a slip only if it accounts for all that one of them does wrong.
  const auto is_like = [&](const RuleEdit& edit, std::optional<Kind> kind) {
    return std::ranges::any_of(
        edits.rules, [&](const RuleEdit& other) { return other.kind() == kind && one_mistake(edit, other); });
  };
  const auto is_within = [&](std::optional<Kind> kind, std::optional<Kind> other) {
    return std::ranges::all_of(
        edits.rules, [&](const RuleEdit& edit) { return edit.kind() != kind || is_like(edit, other); });
  };
  const auto go_together = [&](const RuleEdit& a, const RuleEdit& b) {
    return one_mistake(a, b) &&
           (!a.kind() || !b.kind() || is_within(a.kind(), b.kind()) || is_within(b.kind(), a.kind()));
  };
  std::vector<Edits> groups{{edits.start, edits.state}};
  for (const RuleEdit& edit : edits.rules) {
    // On a wrong board, only an edit to some other piece can be told from one more consequence.
    const auto misplaces_it = [kind = edit.kind()](const StartEdit& start) {
      return kind && (start.piece.is(*kind) || start_of({})[start.square].is(*kind));
    };
    Edits joined{.rules = {edit}};
    std::erase_if(groups, [&](const Edits& group) {
      const bool follows =
          group.changes_state() && (!edit.kind() || std::ranges::any_of(group.start, misplaces_it));
      if (!follows &&
          std::ranges::none_of(group.rules, [&](const RuleEdit& other) { return go_together(edit, other); }))
        return false;
      if (group.changes_state()) {
        joined.start = group.start;
        joined.state = group.state;
      }
      joined.rules.insert(joined.rules.begin(), group.rules.begin(), group.rules.end());
      return true;
    });
    groups.push_back(joined);
  }
  std::vector<Mistake> mistakes;
  for (const Edits& group : groups) {
    if (!group.empty() && is_plain(group)) mistakes.push_back(mistake_of(group));
  }
  return mistakes;
}

namespace {

bool is_of_a_usual_game(const Observation& seen) {
  return !seen.source->game.start && seen.ply.command.on_board();
}

/// The pieces of the start that it never moves, and takes for something else.
SquareSet stuck_at_start(const Evidence& evidence) {
  const Position usual = start_of({});
  SquareSet moved;
  SquareSet stuck;
  SquareSet mistaken;
  for (const Observation& seen : evidence.all()) {
    if (!is_of_a_usual_game(seen)) continue;
    const auto [from, to] = seen.ply.command;
    const Board& board = seen.ply.before->board;
    const Objections objections = objections_to(seen.ply.move());
    const bool could_first_move = objections == 0 && board[from] == usual[from];
    if (could_first_move && seen.said.valid()) moved |= from;
    if (could_first_move && !seen.said.valid()) stuck |= from;
    const bool is_mistaken = (seen.wrong & bit_of(Field::captured)) != 0 ||
                             (objections == objection::own_piece && seen.said.valid());
    if (is_mistaken && board[to] == usual[to]) mistaken |= to;
  }
  return (stuck & mistaken) - moved;
}

/// The squares that are empty at the start, where it names a piece until something has moved there.
SquareSet filled_at_start(const Evidence& evidence) {
  const SquareSet usual = Board::of({}).occupied();
  SquareSet touched;  // In this game.
  SquareSet filled;
  SquareSet refuted;  // Those that it has found empty at first, or filled later.
  for (const Observation& seen : evidence.all()) {
    if (seen.index == 0) touched = usual;
    if (!is_of_a_usual_game(seen) || !seen.said.valid()) continue;
    const auto [from, to] = seen.ply.command;
    const Board& board = seen.ply.before->board;
    SquareSet named;
    if (!board[from]) named |= from;
    if (!board[to] && seen.said.captured) named |= to;
    filled |= named;
    refuted |= named & touched;
    if (!seen.said.captured) refuted |= SquareSet(to) - touched;
    touched |= SquareSet(from) | to;
  }
  return (filled & refuted).empty() && !refuted.empty() ? filled : SquareSet{};
}

bool is_about_a_move(const Clue& clue) {
  return clue.field == Field::validity && clue.area == Area::moves_and_check;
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
      add({.odd_at_start = odd}, Area::everything);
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

  void blame_moves() {
    const auto games_moving = [&](Kind kind) {
      return games_with([&](const Clue& clue) { return is_about_a_move(clue) && clue.involves(kind); });
    };
    const auto moves_nothing = [](const Clue& clue) {
      return is_about_a_move(clue) && clue.questions.empty();
    };
    if (std::ranges::count_if(all_kinds, games_moving) > std::ptrdiff_t{most_pieces} ||
        games_with(moves_nothing) > 0)
      add({}, Area::everything);
    for (const Kind kind : all_kinds) {
      if (games_moving(kind) >= fewest_games && errs_on_several_squares(kind, is_about_a_move))
        add({.culprit = kind}, Area::moves_and_check);
    }
  }

  void blame_checks() {
    if (left_.empty()) return;
    for (const Kind kind : kinds_that_check_wrongly(evidence_, !mistakes_.empty()))
      add({.culprit = kind}, Area::moves_and_check);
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

SquareSet odd_at_start(const Evidence& evidence) {
  return stuck_at_start(evidence) | filled_at_start(evidence);
}

std::vector<Mistake> unexplained_mistakes(const Evidence& evidence) { return SurpriseSorter(evidence).run(); }

}  // namespace duckchess
