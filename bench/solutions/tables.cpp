// Direction tables, and one move generator that also serves for check.
#include <cstdio>
#include <cstring>

const char* names[] = {"", "captain", "guard", "elephant", "horse", "car", "duck", "soldier"};
const int back_row[9] = {5, 4, 3, 2, 1, 2, 3, 4, 5};  // start
const int sx[4] = {1, 1, -1, -1};                     // guard elephant horse duck
const int sy[4] = {1, -1, 1, -1};                     // guard elephant horse duck
const int ox[4] = {1, -1, 0, 0};                      // captain car
const int oy[4] = {0, 0, 1, -1};                      // captain car
int kind[10][9], side[10][9];
bool can[10][9];

bool inside(int x, int y) { return x >= 0 && x < 10 && y >= 0 && y < 9; }
bool vacant(int x, int y) { return inside(x, y) && kind[x][y] == 0; }
void mark(int x, int y, int who) {
  if (inside(x, y) && side[x][y] != who) can[x][y] = true;
}

void generate(int x, int y) {
  int k = kind[x][y], who = side[x][y];
  for (int i = 0; i < 4; i++) {
    int s = sx[i], t = sy[i];
    if (k == 1) mark(x + ox[i], y + oy[i], who);
    if (k == 2) mark(x + s, y + t, who);
    if (k == 3) {
      if (vacant(x + s, y + t)) mark(x + 2 * s, y + 2 * t, who);  // elephant
    }
    if (k == 4) {
      if (vacant(x + s, y)) mark(x + 2 * s, y + t, who);  // horse
      if (vacant(x, y + t)) mark(x + s, y + 2 * t, who);  // horse
    }
    if (k == 5) {
      for (int d = 1; d < 10; d++) {                       // car
        mark(x + d * ox[i], y + d * oy[i], who);           // car
        if (!vacant(x + d * ox[i], y + d * oy[i])) break;  // car
      }
    }
    if (k == 6) {
      bool down = vacant(x + s, y) && vacant(x + 2 * s, y + t);    // duck
      bool across = vacant(x, y + t) && vacant(x + s, y + 2 * t);  // duck
      if (down) mark(x + 3 * s, y + 2 * t, who);                   // duck
      if (across) mark(x + 2 * s, y + 3 * t, who);                 // duck
    }
  }
  if (k != 7) return;
  for (int s = -1; s <= 1; s++) {                           // soldier
    for (int t = -1; t <= 1; t++) mark(x + s, y + t, who);  // soldier
  }
}

bool check() {
  memset(can, 0, sizeof can);
  for (int i = 0; i < 10; i++) {
    for (int j = 0; j < 9; j++) generate(i, j);
  }
  for (int i = 0; i < 90; i++) {
    if (kind[i / 9][i % 9] == 1 && can[i / 9][i % 9]) return true;
  }
  return false;
}

void put(int x, int y, int k) {
  kind[x][y] = kind[9 - x][y] = k;  // start
  side[x][y] = 1;                   // start
  side[9 - x][y] = 2;               // start
}

int main() {
  for (int j = 0; j < 9; j++) put(0, j, back_row[j]);  // start
  for (int j = 0; j < 9; j += 2) put(3, j, 7);         // start
  put(2, 0, 6);                                        // start
  put(2, 8, 6);                                        // start
  int q, a, b, c, d, turn = 1;
  bool over = false;
  scanf("%d", &q);
  while (q--) {
    scanf("%d%d%d%d", &a, &b, &c, &d);
    memset(can, 0, sizeof can);
    generate(a, b);
    if (over || side[a][b] != turn || !can[c][d]) {
      puts("Invalid command");
      continue;
    }
    printf("%s %s;", turn == 1 ? "red" : "blue", names[kind[a][b]]);
    if (kind[c][d]) {
      printf("%s %s;", side[c][d] == 1 ? "red" : "blue", names[kind[c][d]]);
    } else {
      printf("NA;");
    }
    over = kind[c][d] == 1;
    kind[c][d] = kind[a][b];
    side[c][d] = turn;
    kind[a][b] = side[a][b] = 0;
    turn = 3 - turn;
    printf("%s;%s\n", !over && check() ? "yes" : "no", over ? "yes" : "no");
  }
}
