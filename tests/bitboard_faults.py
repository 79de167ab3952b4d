"""Mistakes that a maintainer of a bitboard engine might make, to be planted in examples/bitboard-engine.

They were written from the adapter's contract alone. Each is a text of the example and its replacement, in which FAULT is
true when that fault is chosen. Those named "baseline-" break no rule, and show only against an unchanged build.
"""

from support.planting import after, before

EXAMPLE = "bitboard-engine"
NULL_MADE = "  push_state(no_move, next);\n  set_check_info();\n"
MOVE_BEGUN = "  push_state(move, next);\n"
UNDO_CAPTURE = "  if (state_->captured != no_piece) put(state_->captured, move.to);\n"
BLOCKER = "    if (!more_than_one(in_the_way)) state_->blockers |= in_the_way;\n"
DIRECT_CHECK = "  if (state_->check_squares[kind_of(board_[move.from])] & bit(move.to)) return true;\n"
DISCOVERED_CHECK = "  return attackers(side_, captain_of(~side_), occupied) != 0;\n"
STAGE_MOVES = "  add_moves(position, position.pieces(mover), targets, list);\n"
CAPTAIN_EVADES = "  add_moves(position, bit(home), refuges, list);\n"
REMEDY = "    remedies &= bit(checker) | legs(checker, home);\n"
OTHERS_EVADE = "  add_moves(position, position.pieces(us) ^ bit(home), remedies | enemy_captain, list);\n"
SEARCHED = "    return {score, nodes_};\n"
# The position keeps its state to itself, but a null move's state points at it.
ROOT_STATE = "StateInfo probe; position_.do_null_move(probe); StateInfo& root = *probe.previous; position_.undo_null_move();"
PICKED = "    if (move != hint_) return move;\n"
KEY_MIXED = "    return mixed ^ (mixed >> 31);\n"
CARS_IN_LINE = "  total += per_car_in_line * cars_in_line;\n"

FAULTS = {
    "null-keeps-the-key": after(NULL_MADE, "next.key = next.previous->key;"),
    "null-keeps-the-score": after(NULL_MADE, "next.score = next.previous->score;"),
    "null-keeps-the-check-squares": after(NULL_MADE, "next.check_squares = next.previous->check_squares;"),
    "null-keeps-the-blockers": after(NULL_MADE, "next.blockers = next.previous->blockers;"),
    # As in chess, where the side that gets the turn cannot be in check.
    "null-clears-the-checkers": after(NULL_MADE, "next.checkers = {};"),
    # The key is saved in one place, so a second null move overwrites what the first must restore.
    "null-moves-do-not-nest": after(
        NULL_MADE, "StateInfo* outer = next.previous;"
                   "for (int i = 0; i < 16 && outer->previous && outer->move != no_move; ++i) outer = outer->previous;"
                   "if (outer->previous && outer->move == no_move) outer->previous->key = next.previous->key;"),
    "undo-of-null-keeps-the-blockers": (
        "void Position::undo_null_move() {",
        "void Position::undo_null_move() { if (FAULT) state_->previous->blockers = state_->blockers;"),
    # A capture straight after a null move is scored in the null move's state too, which shows once it is undone.
    "capture-spoils-the-null-state": after(
        MOVE_BEGUN, "StateInfo& last = *next.previous;"
                    "if (last.previous && last.move == no_move && board_[move.to])"
                    "  last.score += worth(board_[move.to], move.to);"),

    "no-check-through-a-horses-leg": before(BLOCKER, "if (in_the_way && kind_of(board_[sniper]) == horse) continue;"),
    "no-check-through-an-elephants-leg": before(BLOCKER, "if (in_the_way && kind_of(board_[sniper]) == elephant) continue;"),
    "no-check-through-a-ducks-first-leg": before(
        BLOCKER, "if (kind_of(board_[sniper]) == duck && (in_the_way & reach(captain, sniper))) continue;"),
    "no-check-through-a-ducks-second-leg": before(
        BLOCKER, "if (kind_of(board_[sniper]) == duck && (in_the_way & reach(guard, enemy))) continue;"),
    "no-check-along-a-whole-column": before(BLOCKER, "if (count(legs(sniper, enemy)) == rows - 2) continue;"),
    "blocker-leaves-a-cars-line-by-moving-along-it": before(
        DISCOVERED_CHECK, "if (reach(car, captain_of(~side_)) & bit(move.from)) return true;"),
    "captain-gives-no-check": before(
        DIRECT_CHECK, "if (kind_of(board_[move.from]) == captain && !(state_->blockers & bit(move.from))) return false;"),
    "check-squares-use-the-captains-legs": before(
        DIRECT_CHECK, "if (kind_of(board_[move.from]) == duck && !(state_->blockers & bit(move.from)))"
                      "  return attacks_from(duck, captain_of(~side_), bit(move.to), pieces()) != 0;"),
    "undo-of-a-capture-keeps-the-blockers": after(
        UNDO_CAPTURE, "if (state_->captured != no_piece) state_->previous->blockers = state_->blockers;"),

    "quiets-miss-the-last-square": before(STAGE_MOVES, "if (stage == Stage::quiets) targets &= whole_board >> 1;"),
    "quiets-take-the-captain": before(STAGE_MOVES, "if (stage == Stage::quiets) targets |= position.pieces(~mover, captain);"),
    "quiets-go-on-after-the-end": ("  if (position.over()) return list;\n",
                                   "  if (position.over() && !(FAULT && stage == Stage::quiets)) return list;\n"),
    "quiets-stop-at-128": after(
        STAGE_MOVES, "if (stage == Stage::quiets && list.size() > 128) {"
                     "  MoveList kept; for (int i = 0; i < 128; ++i) kept.add(list[i]); list = kept; }"),

    "double-check-is-never-blocked": before(OTHERS_EVADE, "if (more_than_one(position.checkers(us))) remedies = 0;"),
    "evasions-block-only-a-ducks-second-leg": after(
        REMEDY, "if (kind_of(position.board()[checker]) == duck) remedies &= ~reach(captain, checker);"),
    "evasions-block-a-horse-from-the-wrong-end": before(
        REMEDY, "if (kind_of(position.board()[checker]) == horse) {"
                "  remedies &= (bit(checker) | legs(home, checker)) & ~position.pieces(us); continue; }"),
    "evasions-spare-the-enemy-captain": before(
        OTHERS_EVADE, "return add_moves(position, position.pieces(us) ^ bit(home), remedies, list);"),
    "captain-spares-a-defended-captain": before(
        CAPTAIN_EVADES, "if (position.attacks(~us, first(enemy_captain))) refuges &= ~enemy_captain;"),
    "evasions-repeat-the-captains-capture": before(
        OTHERS_EVADE, "add_moves(position, bit(home), remedies & position.checkers(us) & refuges, list);"),
    "evasions-repeat-the-capture-of-a-checking-captain": before(
        OTHERS_EVADE, "add_moves(position, position.pieces(us) ^ bit(home), remedies & enemy_captain, list);"),

    # The state outlives the search, so that what shows is the board and not a dangling pointer.
    "search-leaves-a-winning-move-made": before(
        SEARCHED, "if (score == win && !position_.over()) {"
                  "  const Move move = MovePicker(position_, no_move).next();"
                  "  if (move != no_move) position_.do_move(move, *new StateInfo); }"),
    "search-leaves-its-score-in-the-root": before(SEARCHED, ROOT_STATE + "if (position_.in_check()) root.score = score;"),
    "search-clears-the-roots-blockers": before(SEARCHED, ROOT_STATE + "if (spent()) root.blockers = 0;"),
    "picker-repeats-a-quiet-hint": before(PICKED, "if (stage_ == Stage::quiets) return move;"),
    "picker-drops-the-hints-neighbours": before(
        PICKED, "if (stage_ == Stage::evasions && move.to == hint_.to && move.from != hint_.from) continue;"),
    "picker-drops-the-first-quiet-move": after("  started_ = false;\n  taken_ = 0;\n", "if (list_.size() > 8) taken_ = 1;"),

    # The far row is taken to be row 0 for both sides.
    "far-row-bonus-is-not-flipped": before(
        CARS_IN_LINE, "total += 2 * count(position.pieces(side, soldier) & (bit(columns) - 1));"),
    "shelter-counts-the-low-half": before(
        CARS_IN_LINE, "total -= per_shelter * count((reach(soldier, position.captain_of(side)) & position.pieces(side)) >> 64);"),

    "keys-have-32-bits": before(KEY_MIXED, "return static_cast<std::uint32_t>(mixed ^ (mixed >> 31));"),
    "keys-repeat-32-bits": before(KEY_MIXED, "return (mixed >> 32) * 0x100000001;"),

    "baseline-last-node-is-not-counted": before(SEARCHED, "if (!spent()) --nodes_;"),
    "baseline-third-car-in-line-is-ignored": before(CARS_IN_LINE, "if (cars_in_line > 2) total -= per_car_in_line;"),

    "perft-threads-share-a-total": ("totals[share] +=", "totals[FAULT ? 0 : share] +="),
}

IS_VALID = "bool Position::is_valid(Move move) const {\n"
CAPTURED = "    next.captured = lift(move.to);\n"
PICKER_MADE = "    MovePicker picker(position_, known ? entry.move : no_move);\n"
BEST_FOUND = "      best = move;\n"
INSIST = "static void insist(bool holds, const char* what) { if (!holds) { std::fputs(what, stderr); std::abort(); } }\n"

# For the tests of a search that goes on.
FOR_CAMPAIGNS = {
    "car-cannot-cross-the-first-column": after(IS_VALID, "if (move.from == 0 && move.to == 81) return false;"),
    "car-cannot-go-three-to-the-left": after(
        IS_VALID, "if (kind_of(board_[move.from]) == car && move.from - move.to == 3) return false;"),
    "helper": ("Board usual_start() {", INSIST + "Board usual_start() {"),
    "duck-takes-duck-aborts": after(
        CAPTURED, 'insist(kind_of(next.captured) != duck || kind_of(board_[move.from]) != duck, "duck list is out of step");'),
    "taking-a-soldier-aborts": after(CAPTURED, 'insist(kind_of(next.captured) != soldier, "soldier count is negative");'),
    # These two say the same, and differ only in the line that calls the helper.
    "taking-a-horse-aborts": after(CAPTURED, 'insist(kind_of(next.captured) != horse, "bad state");'),
    "taking-a-guard-aborts": after(CAPTURED, 'insist(kind_of(next.captured) != guard, "bad state");'),
    "taking-an-elephant-hangs": after(CAPTURED, "for (volatile bool spins = kind_of(next.captured) == elephant; spins;) {}"),
    "taking-a-car-overflows": after(
        CAPTURED, "volatile int unused = 2147483647; if (kind_of(next.captured) == car) unused = unused + ply_;"),
    "is-valid-ignores-a-ducks-legs": (
        "bool is_valid(Command command) const {",
        "bool is_valid(Command command) const {"
        "  const heron::Move move = to_move(command);"
        "  const heron::Side us = now().side_to_move();"
        "  if (FAULT && !now().over() && (now().pieces(us, heron::duck) & heron::bit(move.from)))"
        "    return (heron::reach(heron::duck, move.from) & heron::bit(move.to) & ~now().pieces(us)) != 0;"),
    # The best move of one search is tried first in the next, so its count of nodes depends on what came before.
    "killers-outlive-the-search": (
        PICKER_MADE, "    static std::array<Move, deepest + 1> killers{};\n"
                     "    MovePicker picker(position_, known ? entry.move : FAULT ? killers[depth] : no_move);\n"),
    "killers-are-kept": (BEST_FOUND, BEST_FOUND + "      if (alpha >= beta) killers[depth] = move;\n"),
    "nodes-depend-on-the-position": before(
        '    inspection.record("search-nodes", result.nodes);\n', 'inspection.depends_on_position("nodes", result.nodes);'),
    "undo-keeps-a-clock": (
        "  void undo() { game_.take_back(); }",
        "  int clock = 0;\n  void undo() { game_.take_back(); if (FAULT && now().in_check()) ++clock; }"),
    "clock-is-stated": before('    inspection.symmetric("evaluation"', 'inspection.restored("clock", clock + now().ply());'),
}
