"""Mistakes that a searching engine really makes, to be planted in the example engine."""

import mishaps
from support.planting import after, before

EXAMPLE = "search-engine"
UNMAKE_MOVE = "  put(move.from, lift(move.to));\n"
UNMAKE_CAPTURE = "if (captured != 0) put(move.to, captured);"
MAKE_CAPTURE = "  const int captured = cells_[move.to] != 0 ? lift(move.to) : 0;\n"
MADE = "  over_ = kind_of(captured) == captain;\n"
KEYS = "    for (int kind = captain; kind <= soldier; ++kind) {\n"
TAKES = "if (takes && is_open(cells_, route))"
ATTACKS = "if (belongs_to(side, cells_[from]) && reaches(cells_, from, square)) return true;"
ASKED = "return board.attacks(index(side), square.index());"
HIT = "if (kept.hash == hash_ && kept.depth == depth) return kept.leaves;"

# Each has a pattern for the title of its report, the most commands that its case needs, and the change to the source.
EXPECTED = {
    "undo-keeps-the-end": ("after undo", 14,
                           after("  side_ = 1 - side_;\n" + UNMAKE_MOVE, "over_ = kind_of(captured) == captain;")),
    "undo-keeps-captains-square": ("after undo", 14, after(
        UNMAKE_MOVE, "if (kind_of(cells_[move.from]) == captain) captains_[side_] = move.to;")),
    "undo-loses-a-taken-duck": ("wrong position after undo", 14,
                                before(UNMAKE_CAPTURE, "if (kind_of(captured) == duck) return;")),
    "undo-restores-the-wrong-side": ("wrong position after undo", 14, before(
        UNMAKE_CAPTURE, "if (captured == 8 + elephant) return put(move.to, elephant);")),
    "undo-keeps-the-hash-of-a-capture": ("hash-depends-on-position after undo", 14, after(
        UNMAKE_CAPTURE, "if (captured != 0) hash_ ^= tables().keys[captured][move.to];")),
    "undo-keeps-the-score": ("score after undo", 14, after(UNMAKE_CAPTURE, "if (captured == horse) score_ -= values[horse];")),
    "undo-remembers-one-capture": ("after undo", 14, after(
        MADE, "if (captured != 0 && history_.size() > 1) history_[history_.size() - 2].captured = 0;")),
    "undo-stack-is-a-ring": ("after undo", 270, after(
        MADE, "if (history_.size() > 256) history_[history_.size() - 257] = history_.back();")),
    "hash-keeps-a-taken-piece": ("hash-depends-on-position$", 14, after(
        MAKE_CAPTURE, "if (kind_of(captured) == guard) hash_ ^= tables().keys[captured][move.to];")),
    "hash-of-a-set-up-lacks-the-side": ("hash-", 14, after(
        "  if (side_ == 1) hash_ ^= tables().blue_to_move;\n", "if (side_ == 1) hash_ ^= tables().blue_to_move;")),
    "hash-has-no-side": ("hash-tells-positions-apart|perft-counts", 14, before(KEYS, "blue_to_move = 0;")),
    "hash-key-is-zero": ("hash-tells-positions-apart", 14, before(KEYS, "keys[8 + duck][89] = 0;")),
    "hash-keys-are-shared": ("hash-tells-positions-apart", 14, before(KEYS, "keys[guard][40] = keys[8 + horse][40];")),
    "hash-counts-the-plies": ("hash-depends-on-position$", 14, (
        "std::uint64_t hash() const { return hash_; }",
        "std::uint64_t hash() const { return hash_ + (FAULT ? history_.size() / 8 : 0); }")),
    "captures-ignore-a-ducks-legs": ("captures-take-pieces", 14, (
        TAKES, "if (takes && (is_open(cells_, route) || (FAULT && kind_of(cells_[from]) == duck)))")),
    "captures-spare-the-captain": ("captures-take-pieces", 14,
                                   before(TAKES, "if (kind_of(cells_[route.to]) == captain) continue;")),
    "captures-go-on-after-the-end": ("captures-take-pieces", 14, ("  if (over_) return;\n", "  if (over_ && !FAULT) return;\n")),
    "attacks-leave-out-defence": ("attacks-could-capture", 14, before(
        ASKED, "if (position()[square].is(side)) return false;")),
    "attacks-only-for-the-mover": ("attacks-could-capture", 14,
                                   before(ASKED, "if (index(side) != board.side_to_move()) return false;")),
    "attacks-miss-one-corner": ("attacks-could-capture", 14, before(
        ATTACKS, "if (square == 81 && cells_[square] == 0 && kind_of(cells_[from]) == horse) continue;")),
    "score-misses-a-capture": ("score$", 14, after(MAKE_CAPTURE, "if (captured == 8 + car) score_ -= values[car];")),
    "table-ignores-the-depth": ("perft-counts", 14, before(HIT, "if (kept.hash == hash_) return kept.leaves;")),
    "table-ignores-the-side": ("perft-counts", 14, before(
        HIT, "const std::uint64_t other = hash_ ^ tables().blue_to_move; const Count& near = counts[other % counts.size()];"
             "if (near.hash == other && near.depth == depth) return near.leaves;")),
    "table-keeps-16-bits": ("perft-counts", 14, after("  kept = {hash_, leaves, depth};\n", "kept.leaves &= 0xFFFF;")),
    "perft-has-five-plies": ("perft-counts", 14, before(HIT, "depth = std::min(depth, 5);")),
    "perft-forgets-to-unmake-the-end": ("perft", 14, before(
        "    unmake();\n  }\n  kept", "if (over_) { leaves += 0; break; }")),
}
FAULTS = {name: change for name, (_, _, change) in EXPECTED.items()} | {
    # These are for the tests of triage.
    "mishaps": after(MADE, mishaps.STATEMENT),
    "captains-square-goes-stale": after(
        MADE, "if (kind_of(cells_[move.to]) == captain && move.to == 12) captains_[1 - side_] = move.from;"),
}

# For the tests of a search that goes on.
FOR_CAMPAIGNS = {
    # Each count from the root empties the table by starting a generation, so its key leaves out the side to move.
    "generation-wraps": ("std::uint64_t Board::perft(int depth) {\n", """std::uint64_t Board::perft(int depth) {
  static struct { std::uint64_t key, leaves; int depth; std::uint8_t generation; } table[65536];
  static std::uint8_t generation = 0;
  static bool is_counting = false;
  if (FAULT && !is_counting) {
    const std::uint64_t key = side_ == 1 ? hash_ ^ tables().blue_to_move : hash_;
    auto& entry = table[key % 65536];
    ++generation;
    if (entry.key == key && entry.depth == depth && entry.generation == generation) return entry.leaves;
    is_counting = true;
    const std::uint64_t leaves = perft(depth);
    is_counting = false;
    if (depth > 2) entry = {key, leaves, depth, generation};
    return leaves;
  }
"""),
}
