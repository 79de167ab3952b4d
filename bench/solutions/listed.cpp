// Every step and leg is listed, on a board that counts from 1 inside a wide margin. Signs give the sides.
#include <cstdio>

struct Step {
  int x, y, leg1x, leg1y, leg2x, leg2y;
};
const Step steps[8][8] = {
    {},
    {{1, 0}, {-1, 0}, {0, 1}, {0, -1}},                                      // captain
    {{1, 1}, {1, -1}, {-1, 1}, {-1, -1}},                                    // guard
    {{2, 2, 1, 1}, {2, -2, 1, -1}, {-2, 2, -1, 1}, {-2, -2, -1, -1}},        // elephant
    {{2, 1, 1, 0},                                                           // horse
     {2, -1, 1, 0},                                                          // horse
     {-2, 1, -1, 0},                                                         // horse
     {-2, -1, -1, 0},                                                        // horse
     {1, 2, 0, 1},                                                           // horse
     {-1, 2, 0, 1},                                                          // horse
     {1, -2, 0, -1},                                                         // horse
     {-1, -2, 0, -1}},                                                       // horse
    {{1, 0}, {-1, 0}, {0, 1}, {0, -1}},                                      // car
    {{3, 2, 1, 0, 2, 1},                                                     // duck
     {3, -2, 1, 0, 2, -1},                                                   // duck
     {-3, 2, -1, 0, -2, 1},                                                  // duck
     {-3, -2, -1, 0, -2, -1},                                                // duck
     {2, 3, 0, 1, 1, 2},                                                     // duck
     {-2, 3, 0, 1, -1, 2},                                                   // duck
     {2, -3, 0, -1, 1, -2},                                                  // duck
     {-2, -3, 0, -1, -1, -2}},                                               // duck
    {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}},  // soldier
};
const char* names[] = {"", "captain", "guard", "elephant", "horse", "car", "duck", "soldier"};
int cells[40][40];

int& at(int x, int y) { return cells[x + 12][y + 12]; }
int size(int piece) { return piece < 0 ? -piece : piece; }
bool on(int x, int y) { return x >= 1 && x <= 10 && y >= 1 && y <= 9; }

bool goes(int x, int y, int tx, int ty) {
  int k = size(at(x, y));
  for (const Step& s : steps[k]) {
    if (s.x == 0 && s.y == 0) continue;
    if ((s.leg1x || s.leg1y) && at(x + s.leg1x, y + s.leg1y)) continue;
    if ((s.leg2x || s.leg2y) && at(x + s.leg2x, y + s.leg2y)) continue;
    int px = x + s.x, py = y + s.y;
    while (k == 5 && on(px, py) && !at(px, py) && (px != tx || py != ty)) px += s.x, py += s.y;
    if (px == tx && py == ty) return true;
  }
  return false;
}

bool general() {
  for (int a = 1; a <= 10; a++) {
    for (int b = 1; b <= 9; b++) {
      if (size(at(a, b)) != 1) continue;
      for (int c = 1; c <= 10; c++) {
        for (int d = 1; d <= 9; d++) {
          if (at(a, b) * at(c, d) < 0 && goes(c, d, a, b)) return true;
        }
      }
    }
  }
  return false;
}

void print(int piece) {
  if (piece) printf(piece > 0 ? "red " : "blue ");
  printf("%s;", piece ? names[size(piece)] : "NA");
}

int main() {
  for (int j = 1; j <= 5; j++) at(1, j) = at(1, 10 - j) = 6 - j;  // start
  at(3, 1) = at(3, 9) = 6;                                        // start
  for (int j = 1; j <= 9; j += 2) at(4, j) = 7;                   // start
  for (int i = 1; i <= 4; i++) {                                  // start
    for (int j = 1; j <= 9; j++) at(11 - i, j) = -at(i, j);       // start
  }
  int q, now = 1;
  for (scanf("%d", &q); q > 0; q--) {
    int a, b, c, d;
    scanf("%d%d%d%d", &a, &b, &c, &d);
    a++, b++, c++, d++;
    if (at(a, b) * now <= 0 || at(c, d) * now > 0 || !goes(a, b, c, d)) {
      puts("Invalid command");
      continue;
    }
    print(at(a, b));
    print(at(c, d));
    now = size(at(c, d)) == 1 ? 0 : -now;
    at(c, d) = at(a, b);
    at(a, b) = 0;
    printf(now && general() ? "yes;" : "no;");
    puts(now ? "no" : "yes");
  }
}
