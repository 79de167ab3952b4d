// Signed piece numbers on a bordered board counted from 1, with one yes/no function for each piece.
#include <cstdio>
#include <cstdlib>

const int WALL = 99;
const char* names[] = {"", "captain", "guard", "elephant", "horse", "car", "duck", "soldier"};
int a[12][11];

bool captain(int dx, int dy) {    // captain
  return abs(dx) + abs(dy) == 1;  // captain
}

bool guard(int dx, int dy) {            // guard
  return abs(dx) == 1 && abs(dy) == 1;  // guard
}

bool elephant(int x, int y, int dx, int dy) {      // elephant
  if (abs(dx) != 2 || abs(dy) != 2) return false;  // elephant
  return a[x + dx / 2][y + dy / 2] == 0;           // elephant
}

bool horse(int x, int y, int dx, int dy) {                         // horse
  if (abs(dx) == 2 && abs(dy) == 1) return a[x + dx / 2][y] == 0;  // horse
  if (abs(dx) == 1 && abs(dy) == 2) return a[x][y + dy / 2] == 0;  // horse
  return false;                                                    // horse
}

bool car(int x, int y, int dx, int dy) {                           // car
  if (dx != 0 && dy != 0) return false;                            // car
  int len = abs(dx + dy);                                          // car
  for (int i = 1; i < len; i++)                                    // car
    if (a[x + dx / len * i][y + dy / len * i] != 0) return false;  // car
  return true;                                                     // car
}

bool duck(int x, int y, int dx, int dy) {                                                    // duck
  int sx = dx > 0 ? 1 : -1;                                                                  // duck
  int sy = dy > 0 ? 1 : -1;                                                                  // duck
  if (abs(dx) == 3 && abs(dy) == 2) return a[x + sx][y] == 0 && a[x + 2 * sx][y + sy] == 0;  // duck
  if (abs(dx) == 2 && abs(dy) == 3) return a[x][y + sy] == 0 && a[x + sx][y + 2 * sy] == 0;  // duck
  return false;                                                                              // duck
}

bool soldier(int dx, int dy) {          // soldier
  return abs(dx) <= 1 && abs(dy) <= 1;  // soldier
}

bool canGo(int x, int y, int u, int v) {
  if (a[u][v] == WALL || a[x][y] * a[u][v] > 0) return false;
  int kind = abs(a[x][y]);
  int dx = u - x;
  int dy = v - y;
  if (kind == 1) return captain(dx, dy);         // captain
  if (kind == 2) return guard(dx, dy);           // guard
  if (kind == 3) return elephant(x, y, dx, dy);  // elephant
  if (kind == 4) return horse(x, y, dx, dy);     // horse
  if (kind == 5) return car(x, y, dx, dy);       // car
  if (kind == 6) return duck(x, y, dx, dy);      // duck
  if (kind == 7) return soldier(dx, dy);         // soldier
  return false;
}

bool attacked(int u, int v) {
  for (int x = 1; x <= 10; x++)
    for (int y = 1; y <= 9; y++)
      if (canGo(x, y, u, v)) return true;
  return false;
}

bool inCheck() {
  for (int x = 1; x <= 10; x++)
    for (int y = 1; y <= 9; y++)
      if (abs(a[x][y]) == 1 && attacked(x, y)) return true;
  return false;
}

void setup() {
  for (int x = 0; x <= 11; x++)                                    // start
    for (int y = 0; y <= 10; y++)                                  // start
      if (x == 0 || x == 11 || y == 0 || y == 10) a[x][y] = WALL;  // start
  for (int y = 1; y <= 9; y++) {                                   // start
    a[1][y] = abs(y - 5) + 1;                                      // start
    a[10][y] = -a[1][y];                                           // start
  }
  a[3][1] = a[3][9] = 6;             // start
  a[8][1] = a[8][9] = -6;            // start
  for (int y = 1; y <= 9; y += 2) {  // start
    a[4][y] = 7;                     // start
    a[7][y] = -7;                    // start
  }
}

void show(int p) {
  if (p == 0)
    printf("NA;");
  else
    printf("%s %s;", p > 0 ? "red" : "blue", names[abs(p)]);
}

int main() {
  setup();  // start
  int q;
  if (scanf("%d", &q) != 1) return 0;
  int turn = 1;
  bool over = false;
  while (q--) {
    int x, y, u, v;
    if (scanf("%d %d %d %d", &x, &y, &u, &v) != 4) break;
    x++;
    y++;
    u++;
    v++;
    if (over || a[x][y] * turn <= 0 || !canGo(x, y, u, v)) {
      puts("Invalid command");
      continue;
    }
    show(a[x][y]);
    show(a[u][v]);
    if (abs(a[u][v]) == 1) over = true;
    a[u][v] = a[x][y];
    a[x][y] = 0;
    turn = -turn;
    printf("%s;%s\n", !over && inCheck() ? "yes" : "no", over ? "yes" : "no");
  }
  return 0;
}
