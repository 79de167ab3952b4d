/* A right solution, in C and in C++. The long tests make a wrong one of it, by leaving out the first leg. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char* const names[] = {"captain", "guard", "elephant", "horse", "car", "duck", "soldier"};
static const char letters[] = "kabnrdp.";
static char board[] =
    "RNBAKABNR.........D.......DP.P.P.P.P..................p.p.p.p.pd.......d.........rnbakabnr";

static int kind(char piece) { return (int)(strchr(letters, piece | 32) - letters); }
static int sign(int number) { return (number > 0) - (number < 0); }

static void print(char piece) {
  if (piece == '.') printf("NA;");
  if (piece != '.') printf("%s %s;", piece < 'a' ? "red" : "blue", names[kind(piece)]);
}

static int reaches(int from, int to) {
  const int dx = to / 9 - from / 9, dy = to % 9 - from % 9;
  const int less = abs(dx) < abs(dy) ? abs(dx) : abs(dy), more = abs(dx) + abs(dy) - less;
  const int shape = 10 * less + more;
  const int fits[] = {shape == 1, shape == 11, shape == 22, shape == 12,
                      less == 0,  shape == 23, more == 1,   0};
  if (!fits[kind(board[from])] || (board[to] != '.' && (board[to] < 'a') == (board[from] < 'a'))) return 0;
  for (int leg = 1; leg < more; leg++) {
    if (board[to - leg * (9 * sign(dx) + sign(dy))] != '.') return 0;
  }
  return 1;
}

int main(void) {
  int xs, ys, xt, yt, red = 1, over = 0;
  if (scanf("%d", &xs) != 1) return 1;
  while (scanf("%d%d%d%d", &xs, &ys, &xt, &yt) == 4) {
    const int from = 9 * xs + ys, to = 9 * xt + yt;
    const char moved = board[from], captured = board[to];
    int check = 0;
    if (over || (moved < 'a') != red || !reaches(from, to)) {
      puts("Invalid command");
      continue;
    }
    board[to] = moved;
    board[from] = '.';
    red = !red;
    over = kind(captured) == 0;
    for (int captain = 0; captain < 90 && !over; captain++) {
      for (int square = 0; square < 90 && kind(board[captain]) == 0; square++)
        check |= reaches(square, captain);
    }
    print(moved);
    print(captured);
    printf("%s;%s\n", check ? "yes" : "no", over ? "yes" : "no");
  }
  return 0;
}
