"""A dozen ways to crash or to break an invariant, of which any two can be planted together in the example of a search.

Both happen when a duck is taken: the one that LATE names once two other pieces have gone, and the one that EARLY names before
that. So a shorter game tends to end in the other.
"""

MISHAPS = {
    "stray-pointer": "*reinterpret_cast<volatile int*>(0x7000dead0000) = 1;",
    "another-stray-pointer": "*reinterpret_cast<volatile int*>(0x7000beef0000) = 2;",
    "overflow": "few[5] = 1;",
    "another-overflow": "few[5] = 2;",
    "abort": 'insist(false, "the duck list is out of step");',
    "another-abort": 'insist(false, "the soldier count is negative");',
    "exception": 'throw std::logic_error("no such duck");',
    "another-exception": 'throw std::logic_error("no such square");',
    "large-sum": "largest = largest + 1;",
    "trap": "__builtin_trap();",
    "score": "score_ += 1;",
    "captain": "captains_[0] = move.from;",
}

STATEMENT = """
if (kind_of(captured) == duck) {
  const auto insist = [](bool holds, const char* what) {
    if (holds) return;
    std::fprintf(stderr, "teal: %s\\n", what);
    std::abort();
  };
  static volatile int* volatile few = new int[5];
  volatile int largest = 2147483647;
  int pieces = 0;
  for (const int cell : cells_) pieces += cell != 0;
  const char* const set = std::getenv(pieces < 30 ? "LATE" : "EARLY");
  const std::string_view mishap = set != nullptr ? set : "";
""" + "".join(f'  if (mishap == "{name}") {code}\n' for name, code in MISHAPS.items()) + "}\n"
