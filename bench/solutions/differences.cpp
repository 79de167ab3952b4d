// A board of letters, and a test of one move by its differences that also serves for check.
#include <cstdio>
#include <cstdlib>
#include <cstring>

char g[10][10] = {"RNBAKABNR", ".........", "D.......D", "P.P.P.P.P", ".........",
                  ".........", "p.p.p.p.p", "d.......d", ".........", "rnbakabnr"};
int kx[2] = {0, 9}, ky[2] = {4, 4};

int colour(char c) { return c == '.' ? -1 : c >= 'a'; }
bool gap(int x, int y) { return x < 0 || x > 9 || y < 0 || y > 8 || g[x][y] == '.'; }

bool car(int x, int y, int u, int v) {
  if (x == u) {                                                    // car
    for (int i = (y < v ? y : v) + 1; i < (y < v ? v : y); i++) {  // car
      if (!gap(x, i)) return false;                                // car
    }
    return true;  // car
  }
  for (int i = (x < u ? x : u) + 1; i < (x < u ? u : x); i++) {  // car
    if (!gap(i, y)) return false;                                // car
  }
  return y == v;  // car
}

bool reach(int x, int y, int u, int v) {
  int dx = u - x, dy = v - y, ax = abs(dx), ay = abs(dy);
  int s = dx > 0 ? 1 : -1, t = dy > 0 ? 1 : -1;
  if (colour(g[x][y]) == colour(g[u][v])) return false;
  switch (g[x][y] | 32) {
    case 'k':
      return ax + ay == 1;  // captain
    case 'a':
      return ax == 1 && ay == 1;  // guard
    case 'b':
      return ax == 2 && ay == 2 && gap(x + dx / 2, y + dy / 2);  // elephant
    case 'n':
      if (ax == 2 && ay == 1) return gap(x + s, y);  // horse
      return ax == 1 && ay == 2 && gap(x, y + t);    // horse
    case 'd':
      if (ax == 3 && ay == 2) return gap(x + s, y) && gap(u - s, v - t);  // duck
      return ax == 2 && ay == 3 && gap(x, y + t) && gap(u - s, v - t);    // duck
    case 'p':
      return ax <= 1 && ay <= 1;  // soldier
    default:
      return car(x, y, u, v);  // car
  }
}

bool attacked(int who) {
  for (int x = 0; x < 10; x++) {
    for (int y = 0; y < 9; y++) {
      if (colour(g[x][y]) == 1 - who && reach(x, y, kx[who], ky[who])) return true;
    }
  }
  return false;
}

void say(char c) {
  const char* letters = "kabnrdp";
  const char* names[] = {"captain", "guard", "elephant", "horse", "car", "duck", "soldier"};
  if (c == '.') {
    printf("NA;");
  } else {
    printf("%s %s;", colour(c) ? "blue" : "red", names[strchr(letters, c | 32) - letters]);
  }
}

int main() {
  int n, turn = 0, over = 0;
  scanf("%d", &n);
  for (int i = 0; i < n; i++) {
    int x, y, u, v;
    scanf("%d %d %d %d", &x, &y, &u, &v);
    if (!over && colour(g[x][y]) == turn && reach(x, y, u, v)) {
      say(g[x][y]);
      say(g[u][v]);
      if (u == kx[1 - turn] && v == ky[1 - turn]) over = 1;
      if (x == kx[turn] && y == ky[turn]) kx[turn] = u, ky[turn] = v;
      g[u][v] = g[x][y];
      g[x][y] = '.';
      turn ^= 1;
      puts(over ? "no;yes" : (attacked(0) || attacked(1) ? "yes;no" : "no;no"));
    } else {
      puts("Invalid command");
    }
  }
}
