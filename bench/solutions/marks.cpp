// Marks every square that a piece reaches in a bool array; validity and check both read the marks.
#include <cstdio>
#include <cstring>

enum { NONE, CAPTAIN, GUARD, ELEPHANT, HORSE, CAR, DUCK, SOLDIER };
const char* kindName[] = {"", "captain", "guard", "elephant", "horse", "car", "duck", "soldier"};
const char* sideName[] = {"red", "blue"};
const int dx[] = {1, 0, -1, 0, 1, 1, -1, -1};  // captain guard car soldier
const int dy[] = {0, 1, 0, -1, 1, -1, 1, -1};  // captain guard car soldier
const int backRow[] = {CAR, HORSE, ELEPHANT, GUARD, CAPTAIN, GUARD, ELEPHANT, HORSE, CAR};  // start
int kind[10][9];
int side[10][9];
bool seen[10][9];

bool inside(int x, int y) { return x >= 0 && x < 10 && y >= 0 && y < 9; }

bool vacant(int x, int y) {                   // elephant horse car duck
  return inside(x, y) && kind[x][y] == NONE;  // elephant horse car duck
}

void mark(int x, int y) {
  if (inside(x, y)) seen[x][y] = true;
}

void spread(int x, int y) {
  switch (kind[x][y]) {
    case CAPTAIN:                                                // captain
      for (int d = 0; d < 4; d++) mark(x + dx[d], y + dy[d]);    // captain
      break;                                                     // captain
    case GUARD:                                                  // guard
      for (int d = 4; d < 8; d++) mark(x + dx[d], y + dy[d]);    // guard
      break;                                                     // guard
    case SOLDIER:                                                // soldier
      for (int d = 0; d < 8; d++) mark(x + dx[d], y + dy[d]);    // soldier
      break;                                                     // soldier
    case ELEPHANT:                                               // elephant
      for (int s = -1; s <= 1; s += 2)                           // elephant
        for (int t = -1; t <= 1; t += 2)                         // elephant
          if (vacant(x + s, y + t)) mark(x + 2 * s, y + 2 * t);  // elephant
      break;                                                     // elephant
    case HORSE:                                                  // horse
      for (int s = -1; s <= 1; s += 2)                           // horse
        for (int t = -1; t <= 1; t += 2) {                       // horse
          if (vacant(x + s, y)) mark(x + 2 * s, y + t);          // horse
          if (vacant(x, y + t)) mark(x + s, y + 2 * t);          // horse
        }
      break;                                                                             // horse
    case DUCK:                                                                           // duck
      for (int s = -1; s <= 1; s += 2)                                                   // duck
        for (int t = -1; t <= 1; t += 2) {                                               // duck
          if (vacant(x + s, y) && vacant(x + 2 * s, y + t)) mark(x + 3 * s, y + 2 * t);  // duck
          if (vacant(x, y + t) && vacant(x + s, y + 2 * t)) mark(x + 2 * s, y + 3 * t);  // duck
        }
      break;                         // duck
    case CAR:                        // car
      for (int d = 0; d < 4; d++) {  // car
        int i = x;                   // car
        int j = y;                   // car
        do {                         // car
          i += dx[d];                // car
          j += dy[d];                // car
          mark(i, j);                // car
        } while (vacant(i, j));  // car
      }
      break;  // car
  }
}

bool valid(int who, int xs, int ys, int xt, int yt) {
  if (!inside(xs, ys) || !inside(xt, yt)) return false;
  if (kind[xs][ys] == NONE || side[xs][ys] != who) return false;
  if (kind[xt][yt] != NONE && side[xt][yt] == who) return false;
  memset(seen, 0, sizeof seen);
  spread(xs, ys);
  return seen[xt][yt];
}

bool givesCheck(int who) {
  memset(seen, 0, sizeof seen);
  for (int i = 0; i < 10; i++)
    for (int j = 0; j < 9; j++)
      if (side[i][j] == who) spread(i, j);
  for (int i = 0; i < 10; i++)
    for (int j = 0; j < 9; j++)
      if (seen[i][j] && kind[i][j] == CAPTAIN && side[i][j] != who) return true;
  return false;
}

int main() {
  for (int j = 0; j < 9; j++) {                            // start
    kind[0][j] = kind[9][j] = backRow[j];                  // start
    if (j == 0 || j == 8) kind[2][j] = kind[7][j] = DUCK;  // start
    if (j % 2 == 0) kind[3][j] = kind[6][j] = SOLDIER;     // start
    side[6][j] = side[7][j] = side[9][j] = 1;              // start
  }
  int n;
  if (scanf("%d", &n) != 1) return 0;
  int who = 0;
  bool ended = false;
  for (int i = 0; i < n; i++) {
    int xs, ys, xt, yt;
    if (scanf("%d%d%d%d", &xs, &ys, &xt, &yt) != 4) return 0;
    if (!ended && valid(who, xs, ys, xt, yt)) {
      int taken = kind[xt][yt];
      printf("%s %s;", sideName[who], kindName[kind[xs][ys]]);
      if (taken == NONE)
        printf("NA;");
      else
        printf("%s %s;", sideName[side[xt][yt]], kindName[taken]);
      kind[xt][yt] = kind[xs][ys];
      side[xt][yt] = who;
      kind[xs][ys] = NONE;
      who ^= 1;
      ended = taken == CAPTAIN;
      if (ended)
        puts("no;yes");
      else if (givesCheck(0) || givesCheck(1))
        puts("yes;no");
      else
        puts("no;no");
    } else {
      puts("Invalid command");
    }
  }
  return 0;
}
