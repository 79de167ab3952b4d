// Signed pieces walk step by step along eight compass directions; both captains' squares are remembered.
#include <cstdio>
#include <cstdlib>

const int dx[8] = {1, 1, 0, -1, -1, -1, 0, 1};
const int dy[8] = {0, 1, 1, 1, 0, -1, -1, -1};
const char title[8][10] = {"", "captain", "guard", "elephant", "horse", "car", "duck", "soldier"};
int grid[10][9] = {
    // start
    {5, 4, 3, 2, 1, 2, 3, 4, 5},          // start
    {0, 0, 0, 0, 0, 0, 0, 0, 0},          // start
    {6, 0, 0, 0, 0, 0, 0, 0, 6},          // start
    {7, 0, 7, 0, 7, 0, 7, 0, 7},          // start
    {0, 0, 0, 0, 0, 0, 0, 0, 0},          // start
    {0, 0, 0, 0, 0, 0, 0, 0, 0},          // start
    {-7, 0, -7, 0, -7, 0, -7, 0, -7},     // start
    {-6, 0, 0, 0, 0, 0, 0, 0, -6},        // start
    {0, 0, 0, 0, 0, 0, 0, 0, 0},          // start
    {-5, -4, -3, -2, -1, -2, -3, -4, -5}  // start
};  // start

struct Point {
  int x, y;
  bool onBoard() const { return 0 <= x && x < 10 && 0 <= y && y < 9; }
  bool vacant() const {                   // elephant horse car duck
    return onBoard() && grid[x][y] == 0;  // elephant horse car duck
  }  // elephant horse car duck
  Point step(int d) const { return Point{x + dx[d], y + dy[d]}; }
  bool operator==(Point other) const { return x == other.x && y == other.y; }
};
Point redKing = {0, 4};   // start
Point blueKing = {9, 4};  // start
int player = 1;
bool finished = false;

bool walk(Point from, Point to) {
  int type = abs(grid[from.x][from.y]);
  for (int d = 0; d < 8; d++) {
    Point p = from.step(d);
    if (type == 1) {
      if (d % 2 == 0 && p == to) return true;  // captain
    } else if (type == 2) {
      if (d % 2 == 1 && p == to) return true;  // guard
    } else if (type == 3) {
      if (d % 2 == 1 && p.vacant() && p.step(d) == to) return true;  // elephant
    } else if (type == 4) {
      if (d % 2 == 1 || !p.vacant()) continue;                            // horse
      if (p.step(d + 1) == to || p.step((d + 7) % 8) == to) return true;  // horse
    } else if (type == 5) {
      if (d % 2 == 1) continue;                        // car
      while (p.vacant() && !(p == to)) p = p.step(d);  // car
      if (p == to) return true;                        // car
    } else if (type == 6) {
      if (d % 2 == 1 || !p.vacant()) continue;                     // duck
      for (int bend = -1; bend <= 1; bend += 2) {                  // duck
        int e = (d + bend + 8) % 8;                                // duck
        Point middle = p.step(e);                                  // duck
        if (middle.vacant() && middle.step(e) == to) return true;  // duck
      }  // duck
    } else if (type == 7) {
      if (p == to) return true;  // soldier
    }
  }
  return false;
}

bool check() {
  for (int x = 0; x < 10; x++) {
    for (int y = 0; y < 9; y++) {
      if (grid[x][y] > 0 && walk(Point{x, y}, blueKing)) return true;
      if (grid[x][y] < 0 && walk(Point{x, y}, redKing)) return true;
    }
  }
  return false;
}

bool play(Point from, Point to) {
  if (finished) return false;
  if (!from.onBoard() || !to.onBoard()) return false;
  int mover = grid[from.x][from.y];
  int victim = grid[to.x][to.y];
  if (mover * player <= 0) return false;
  if (victim * player > 0) return false;
  if (!walk(from, to)) return false;
  grid[from.x][from.y] = 0;
  grid[to.x][to.y] = mover;
  if (mover == 1) redKing = to;    // captain
  if (mover == -1) blueKing = to;  // captain
  finished = abs(victim) == 1;
  player = -player;
  printf("%s %s;", mover > 0 ? "red" : "blue", title[abs(mover)]);
  if (victim == 0)
    printf("NA;");
  else
    printf("%s %s;", victim > 0 ? "red" : "blue", title[abs(victim)]);
  printf("%s;", !finished && check() ? "yes" : "no");
  printf("%s\n", finished ? "yes" : "no");
  return true;
}

int main() {
  int count;
  if (scanf("%d", &count) != 1) return 0;
  Point from, to;
  while (count > 0 && scanf("%d%d%d%d", &from.x, &from.y, &to.x, &to.y) == 4) {
    if (!play(from, to)) printf("Invalid command\n");
    count--;
  }
  return 0;
}
