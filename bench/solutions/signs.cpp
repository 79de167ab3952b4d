// One yes/no function per piece, trying the signs sx, sy as the statement does, on kind and owner grids.
#include <cstdio>

enum { NONE, CAPTAIN, GUARD, ELEPHANT, HORSE, CAR, DUCK, SOLDIER };
const char* kindName[8] = {"", "captain", "guard", "elephant", "horse", "car", "duck", "soldier"};
const char* sideName[3] = {"", "red", "blue"};
int kind[10][9], owner[10][9];
int goalX, goalY;

bool inside(int x, int y) { return x >= 0 && x <= 9 && y >= 0 && y <= 8; }
bool isGoal(int x, int y) { return x == goalX && y == goalY; }
void put(int x, int y, int what) {     // start
  kind[x][y] = kind[9 - x][y] = what;  // start
  owner[x][y] = 1;                     // start
  owner[9 - x][y] = 2;                 // start
}  // start

bool captain(int x, int y) {                                                            // captain
  return isGoal(x + 1, y) || isGoal(x - 1, y) || isGoal(x, y + 1) || isGoal(x, y - 1);  // captain
}  // captain
bool guard(int x, int y) {                      // guard
  for (int sx = -1; sx <= 1; sx += 2)           // guard
    for (int sy = -1; sy <= 1; sy += 2)         // guard
      if (isGoal(x + sx, y + sy)) return true;  // guard
  return false;                                 // guard
}  // guard
bool elephant(int x, int y) {                                                    // elephant
  for (int sx = -1; sx <= 1; sx += 2)                                            // elephant
    for (int sy = -1; sy <= 1; sy += 2)                                          // elephant
      if (isGoal(x + sx * 2, y + sy * 2) && !kind[x + sx][y + sy]) return true;  // elephant
  return false;                                                                  // elephant
}  // elephant
bool horse(int x, int y) {                                              // horse
  for (int sx = -1; sx <= 1; sx += 2)                                   // horse
    for (int sy = -1; sy <= 1; sy += 2) {                               // horse
      if (isGoal(x + sx * 2, y + sy) && !kind[x + sx][y]) return true;  // horse
      if (isGoal(x + sx, y + sy * 2) && !kind[x][y + sy]) return true;  // horse
    }  // horse
  return false;  // horse
}  // horse
bool car(int x, int y) {                         // car
  for (int s = -1; s <= 1; s += 2) {             // car
    for (int i = x + s; inside(i, y); i += s) {  // car
      if (isGoal(i, y)) return true;             // car
      if (kind[i][y]) break;                     // car
    }  // car
    for (int j = y + s; inside(x, j); j += s) {  // car
      if (isGoal(x, j)) return true;             // car
      if (kind[x][j]) break;                     // car
    }  // car
  }  // car
  return false;  // car
}  // car
bool duck(int x, int y) {                                      // duck
  for (int sx = -1; sx <= 1; sx += 2)                          // duck
    for (int sy = -1; sy <= 1; sy += 2) {                      // duck
      if (isGoal(x + sx * 3, y + sy * 2))                      // duck
        return !kind[x + sx * 2][y + sy] && !kind[x + sx][y];  // duck
      if (isGoal(x + sx * 2, y + sy * 3))                      // duck
        return !kind[x + sx][y + sy * 2] && !kind[x][y + sy];  // duck
    }  // duck
  return false;  // duck
}  // duck
bool soldier(int x, int y) {                                            // soldier
  for (int sx = -1; sx <= 1; sx++)                                      // soldier
    for (int sy = -1; sy <= 1; sy++)                                    // soldier
      if ((sx != 0 || sy != 0) && isGoal(x + sx, y + sy)) return true;  // soldier
  return false;                                                         // soldier
}  // soldier

bool canGo(int x, int y, int toX, int toY) {
  if (owner[x][y] == owner[toX][toY]) return false;
  goalX = toX;
  goalY = toY;
  switch (kind[x][y]) {
    case CAPTAIN:
      return captain(x, y);
    case GUARD:
      return guard(x, y);
    case ELEPHANT:
      return elephant(x, y);
    case HORSE:
      return horse(x, y);
    case CAR:
      return car(x, y);
    case DUCK:
      return duck(x, y);
    case SOLDIER:
      return soldier(x, y);
  }
  return false;
}
bool inCheck() {
  for (int i = 0; i < 10; i++)
    for (int j = 0; j < 9; j++) {
      if (kind[i][j] != CAPTAIN) continue;
      for (int x = 0; x < 10; x++)
        for (int y = 0; y < 9; y++)
          if (canGo(x, y, i, j)) return true;
    }
  return false;
}

int main() {
  const int backRow[9] = {CAR, HORSE, ELEPHANT, GUARD, CAPTAIN, GUARD, ELEPHANT, HORSE, CAR};  // start
  for (int y = 0; y < 9; y++) put(0, y, backRow[y]);                                           // start
  put(2, 0, DUCK);                                                                             // start
  put(2, 8, DUCK);                                                                             // start
  for (int y = 0; y < 9; y += 2) put(3, y, SOLDIER);                                           // start
  int q, turn = 1;
  bool over = false;
  if (scanf("%d", &q) != 1) return 0;
  while (q--) {
    int xs, ys, xt, yt;
    if (scanf("%d%d%d%d", &xs, &ys, &xt, &yt) != 4) break;
    if (over || !inside(xs, ys) || !inside(xt, yt) || owner[xs][ys] != turn || !canGo(xs, ys, xt, yt)) {
      puts("Invalid command");
      continue;
    }
    printf("%s %s;", sideName[turn], kindName[kind[xs][ys]]);
    if (kind[xt][yt])
      printf("%s %s;", sideName[owner[xt][yt]], kindName[kind[xt][yt]]);
    else
      printf("NA;");
    if (kind[xt][yt] == CAPTAIN) over = true;
    kind[xt][yt] = kind[xs][ys];
    owner[xt][yt] = turn;
    kind[xs][ys] = NONE;
    owner[xs][ys] = 0;
    printf("%s;%s\n", !over && inCheck() ? "yes" : "no", over ? "yes" : "no");
    turn = 3 - turn;
  }
  return 0;
}
