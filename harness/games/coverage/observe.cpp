#include "observe.hpp"

#include <algorithm>

namespace duckchess {
namespace {

// Xiangqi's geography, which this game does not have.
int rank_of(Side side, Square square) { return side == Side::red ? square.x : rows - 1 - square.x; }
bool in_palace(Side side, Square square) {
  return rank_of(side, square) <= 2 && square.y >= 3 && square.y <= 5;
}
bool across_river(Side side, Square square) { return rank_of(side, square) >= 5; }

/// How many pieces stand between two squares of one row or column. -1 if they share neither.
int pieces_between(const Board& board, Square from, Square to) {
  const Route* const line = geometry().route(Kind::car, from, to);
  return line != nullptr ? board.blockers(*line).size() : -1;
}

/// Whether the side to move is attacked, and would be after any move.
bool mated(const Board& board) {
  const Side side = board.to_move();
  const auto escapes_by = [&](SquareSet movers) {
    for (const Square from : movers) {
      for (const Route& route : geometry().routes(board[from].kind(), from)) {
        if (!board.open(route)) continue;
        const Board next = board.after(route.command());
        if (next.over() || !next.attacks(opponent(side), next.captain(side))) return true;
      }
    }
    return false;
  };
  return !escapes_by(board.captain(side)) && !escapes_by(board.pieces(side));  // The likeliest escape first.
}

class Observer {
 public:
  Observer(const Board& before, Command command, std::vector<FeatureId>& features)
      : before_(before), command_(command), side_(before.to_move()), features_(features) {}

  void run() {
    switch (before_.refusal(command_)) {
      case Refusal::none:
        moved();
        break;
      case Refusal::game_over:
        after_the_end();
        break;
      case Refusal::off_board:
        break;
      case Refusal::empty_source:
        from_nothing();
        break;
      case Refusal::wrong_side:
        out_of_turn();
        break;
      case Refusal::no_movement:
        note(Family::refusal, side_, before_[command_.from].kind(), Slip::no_movement);
        break;
      case Refusal::out_of_reach:
        out_of_reach();
        break;
      case Refusal::blocked:
        blocked();
        break;
      case Refusal::own_piece:
        note(Family::own_target, side_, all_.heading(*before_.route(command_)), before_[command_.to].kind());
        break;
    }
  }

 private:
  template <class... Values>
  void note(Family family, Side side, Values... values) {
    features_.push_back(index_.id(family, side, values...));
  }
  void note_if(bool shown, Side side, Habit habit) {
    if (shown) note(Family::habit, side, 0, habit);
  }
  Target target() const { return before_[command_.to] ? Target::enemy : Target::empty; }
  bool otherwise_valid() const {
    const Route* const route = before_.route(command_);
    return route != nullptr && before_.open(*route);
  }

  void after_the_end() {
    if (!otherwise_valid()) return;
    const Side winner = before_[before_.captains().first()].side();
    note(Family::after_end, winner, 0, before_[command_.from].is(winner) ? Speaker::winner : Speaker::loser);
  }

  void from_nothing() {
    for (const Kind kind : all_kinds) {  // The kind that could have made the move, had it been there.
      const Route* const route = all_.route(kind, command_.from, command_.to);
      if (route != nullptr && before_.blockers(*route).empty() && !before_[command_.to]) {
        note(Family::refusal, side_, kind, Slip::empty_source);
      }
    }
  }

  void out_of_turn() {
    if (otherwise_valid() && !before_[command_.to])
      note(Family::refusal, opponent(side_), before_[command_.from].kind(), Slip::wrong_side);
  }

  void out_of_reach() {
    if (before_[command_.to].is(side_)) return;
    const Kind kind = before_[command_.from].kind();
    note_near_routes(before_, Family::near_move, command_.from, command_.to);
    const int between = pieces_between(before_, command_.from, command_.to);
    const bool at_captain = before_[command_.to].is(Kind::captain) && command_.from.y == command_.to.y;
    note_if(kind == Kind::captain && at_captain && between == 0, side_, Habit::flying_captain);
    note_if(kind == Kind::duck && before_[command_.to] && between == 1, side_, Habit::cannon_jump);
  }

  void note_near_routes(const Board& board, Family family, Square from, Square to) {
    for (const Flaw flaw : near_flaws) {
      const Route* const near = all_.route(board[from].kind(), from, to, flaw);
      if (near != nullptr && board.blockers(*near).empty()) note(family, board[from].side(), near->step);
    }
  }

  void blocked() {
    const Route& route = *before_.route(command_);
    const SquareSet blockers = before_.blockers(route);
    if (!blockers.single() || before_[command_.to].is(side_)) return;
    const Leg& leg = all_.leg(route, blockers.first());
    note(Family::move_leg, side_, leg.id);
    note(Family::blocker, side_, leg.leg_class, before_[leg.square].code());
    note(Family::blocked_target, side_, leg.leg_class, target());
  }

  void moved() {
    const Route& route = *before_.route(command_);
    const Piece victim = before_[command_.to];
    const Board after = before_.after(command_);
    note(Family::move, side_, route.id);
    note(Family::step, side_, route.step, target());
    habits_broken_by(route);
    if (after.over()) {
      ended(route.kind, after);
      return;
    }
    if (victim) note(Family::capture, side_, route.kind, victim.kind());
    if (const int material = after.occupied().size(); material <= 32)
      note(Family::material, Side::red, material);

    std::vector<Threat> threats = after.threats();
    if (std::ranges::none_of(threats, &Threat::open)) {
      checks_denied(after, threats);
      checks_lifted();
      checks_imagined(after);
    } else {
      std::erase_if(threats, [](const Threat& threat) { return !threat.open(); });
      checks_given(after, threats);
    }
  }

  void habits_broken_by(const Route& route) {
    const int advance = rank_of(side_, route.to) - rank_of(side_, route.from);
    const bool leaves_palace = in_palace(side_, route.from) && !in_palace(side_, route.to);
    const bool at_home = !across_river(side_, route.from);
    note_if(route.kind == Kind::captain && leaves_palace, side_, Habit::captain_leaves_palace);
    note_if(route.kind == Kind::guard && leaves_palace, side_, Habit::guard_leaves_palace);
    note_if(route.kind == Kind::elephant && at_home && across_river(side_, route.to), side_,
            Habit::elephant_crosses_river);
    note_if(route.kind == Kind::soldier && advance < 0, side_, Habit::soldier_retreats);
    note_if(route.kind == Kind::soldier && advance == 0 && at_home, side_, Habit::soldier_sidesteps);
  }

  void ended(Kind capturer, const Board& after) {
    const EndState state = after.attacks(opponent(side_), after.captain(side_)) ? EndState::winner_attacked
                                                                                : EndState::winner_safe;
    note(Family::end_piece, Side::red, capturer);
    note(Family::ending, side_, capturer, state);
    note(Family::end_state, side_, 0, state);
    if (after.attacks(side_, command_.to)) note(Family::end_state, side_, 0, EndState::square_attacked);
  }

  void checks_given(const Board& after, const std::vector<Threat>& attacks) {
    const auto by_mover = static_cast<std::size_t>(std::ranges::count(attacks, side_, &Threat::side));
    const bool one_sided = by_mover == 0 || by_mover == attacks.size();
    const bool one_each = attacks.size() == 2 && !one_sided;
    if (one_sided && attacks.size() <= 3) note(Family::attackers, attacks[0].side, attacks.size());
    if (one_each) note(Family::mutual_check, Side::red, attacks[0].route->kind, attacks[1].route->kind);
    note_if(by_mover > 0 && mated(after), side_, Habit::checkmate);
    // Adjacent captains always attack each other, so the two together count as one attacker.
    if (attacks.size() == 1 || (one_each && attacks[0].route->kind == Kind::captain)) {
      note(Family::check, attacks[0].side, attacks[0].route->id);
      for (const Threat& attack : attacks) sole_check(attack);
    }
  }

  void sole_check(const Threat& attack) {
    const Route& route = *attack.route;
    const bool by_mover = attack.side == side_;
    note(Family::check_step, attack.side, route.step, by_mover ? LastMover::attacker : LastMover::defender);
    Change change = Change::stands;
    if (route.legs.contains(command_.from))
      change = by_mover ? Change::uncovered : Change::uncovered_by_defender;
    if (route.from == command_.to) change = Change::given;
    if (route.to == command_.to) change = Change::walked_into;
    note(Family::check_change, attack.side, route.kind, change);
  }

  void checks_denied(const Board& after, const std::vector<Threat>& threats) {
    for (const Threat& threat : threats) {
      if (!threat.blockers.single()) continue;
      const Leg& leg = all_.leg(*threat.route, threat.blockers.first());
      note(Family::check_leg, threat.side, leg.id);
      note(Family::check_denied, threat.side, leg.leg_class);
      note(Family::check_blocker, threat.side, leg.leg_class, after[leg.square].code());
    }
  }

  void checks_lifted() {
    for (const Threat& threat : before_.threats()) {
      if (!threat.open()) continue;
      const Route& route = *threat.route;
      Change change = Change::blocked;
      if (route.to == command_.from) change = Change::captain_leaves;
      if (route.from == command_.from) change = Change::attacker_leaves;
      if (route.from == command_.to) change = Change::attacker_captured;
      note(Family::check_change, threat.side, route.kind, change);
    }
  }

  /// Checks that a wrong program might see, where there is none.
  void checks_imagined(const Board& after) {
    for (const Side side : all_sides) {
      const Square ours = after.captain(side);
      const Square theirs = after.captain(opponent(side));
      for (const Square from : after.pieces(side)) {
        note_near_routes(after, Family::near_check, from, theirs);
        const Route* const home = all_.route(after[from].kind(), from, ours);
        if (home != nullptr && after.blockers(*home).empty())
          note(Family::own_captain, side, all_.heading(*home));
      }
      note_if(side == side_ && ours.y == theirs.y && pieces_between(after, ours, theirs) == 0, side,
              Habit::facing_captains);
    }
  }

  const Geometry& all_ = geometry();
  const FeatureIndex& index_ = feature_index();
  const Board& before_;
  Command command_;
  Side side_;
  std::vector<FeatureId>& features_;
};

void observe_shape(const ShapeMeter& shape, std::vector<FeatureId>& features) {
  for (const Measure measure : all_measures) {
    for (const Event event : all_events) {
      const std::vector<std::size_t>& amounts = milestones(measure, event);
      for (std::size_t i = 0; i < amounts.size() && amounts[i] <= shape.amount(measure, event); ++i)
        features.push_back(feature_index().id(family_of(measure), Side::red, event, i));
    }
  }
}

}  // namespace

void observe(const Board& before, Command command, std::vector<FeatureId>& features) {
  Observer(before, command, features).run();
}

std::vector<FeatureId> observe(const Game& game) {
  std::vector<FeatureId> features;
  ShapeMeter shape;
  constexpr std::size_t tidy_at = 4 * feature_id_limit;
  Board board = Board::of(game);
  for (const Command command : game.commands) {
    observe(board, command, features);
    shape.add(board, command);
    board.play(command);
    if (features.size() > tidy_at) {  // Keeps a very long game in constant memory.
      std::ranges::sort(features);
      features.erase(std::unique(features.begin(), features.end()), features.end());
    }
  }
  if (game.commands.empty())
    features.push_back(feature_index().id(Family::length, Side::red, 0, Length::no_commands));
  if (shape.amount(Measure::total, Event::valid) >= contest_command_limit)
    features.push_back(feature_index().id(Family::length, Side::red, 0, Length::thousand_moves));
  observe_shape(shape, features);
  return features;
}

}  // namespace duckchess
