// Passes all four of the contest's tests, and is wrong. Try `duckchess check` on it.
#include <algorithm>
#include <array>
#include <cctype>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>

namespace {

std::array<std::array<char, 10>, 10> board{{{"RNBAKABNR"},
                                            {"........."},
                                            {"D.......D"},
                                            {"P.P.P.P.P"},
                                            {"........."},
                                            {"........."},
                                            {"p.p.p.p.p"},
                                            {"d.......d"},
                                            {"........."},
                                            {"rnbakabnr"}}};

int sign(int number) { return (number > 0) - (number < 0); }

bool belongs(char piece, bool red) { return red ? std::isupper(piece) != 0 : std::islower(piece) != 0; }

std::string name(char piece) {
  const char* const letters = "kabnrdp";
  const std::array<const char*, 7> names{"captain", "guard", "elephant", "horse", "car", "duck", "soldier"};
  if (piece == '.') return "NA";
  return std::string(belongs(piece, true) ? "red " : "blue ") +
         names[std::strchr(letters, std::tolower(piece)) - letters];
}

bool reaches(int xs, int ys, int xt, int yt) {
  const int least = std::min(std::abs(xt - xs), std::abs(yt - ys));
  const int most = std::max(std::abs(xt - xs), std::abs(yt - ys));
  const int kind = std::tolower(board[xs][ys]);
  if (kind == 'k') return least == 0 && most == 1;
  if (kind == 'a') return least == 1 && most == 1;
  if (kind == 'p') return most == 1;
  const bool fits = (kind == 'b' && least == 2 && most == 2) || (kind == 'n' && least == 1 && most == 2) ||
                    (kind == 'd' && least == 2 && most == 3) || (kind == 'r' && least == 0 && most > 0);
  for (int i = 1; fits && i < most; ++i) {
    if (board[xt - i * sign(xt - xs)][yt - i * sign(yt - ys)] != '.') return false;
  }
  return fits;
}

bool attacks(int xs, int ys, int xt, int yt) {
  if (std::tolower(board[xs][ys]) == 'b') return std::abs(xt - xs) == 2 && std::abs(yt - ys) == 2;
  return reaches(xs, ys, xt, yt);
}

bool is_check() {
  for (int captain = 0; captain < 90; ++captain) {
    const char target = board[captain / 9][captain % 9];
    for (int from = 0; std::tolower(target) == 'k' && from < 90; ++from) {
      if (belongs(board[from / 9][from % 9], target == 'k') &&
          attacks(from / 9, from % 9, captain / 9, captain % 9))
        return true;
    }
  }
  return false;
}

}  // namespace

int main() {
  int count = 0;
  bool red = true;
  bool over = false;
  if (std::scanf("%d", &count) != 1) return 1;
  for (int xs = 0, ys = 0, xt = 0, yt = 0;
       count-- > 0 && std::scanf("%d %d %d %d", &xs, &ys, &xt, &yt) == 4;) {
    const char moved = board[xs][ys];
    const char captured = board[xt][yt];
    if (over || !belongs(moved, red) || belongs(captured, red) || !reaches(xs, ys, xt, yt)) {
      std::puts("Invalid command");
      continue;
    }
    board[xt][yt] = moved;
    board[xs][ys] = '.';
    red = !red;
    over = std::tolower(captured) == 'k';
    std::printf("%s;%s;%s;%s\n", name(moved).c_str(), name(captured).c_str(),
                !over && is_check() ? "yes" : "no", over ? "yes" : "no");
  }
}
