// A list of 32 piece records beside a board of indices into it, laid out by mirroring one corner.
#include <cstdio>
#include <cstdlib>
#include <cstring>

enum Kind { Captain, Guard, Elephant, Horse, Car, Duck, Soldier };
const char* const label[] = {"captain", "guard", "elephant", "horse", "car", "duck", "soldier"};

struct Piece {
  Kind kind;
  int side;
  int x;
  int y;
  bool alive;
};

Piece pieces[32];
int total;
int at[10][9];
int leader[2];
int mover;

void add(Kind kind, int side, int x, int y) {  // start
  pieces[total] = {kind, side, x, y, true};    // start
  if (kind == Captain) leader[side] = total;   // start
  at[x][y] = total++;                          // start
}

void place(Kind kind, int x, int y) {  // start
  add(kind, 0, x, y);                  // start
  add(kind, 1, 9 - x, y);              // start
  if (y == 4) return;                  // start
  add(kind, 0, x, 8 - y);              // start
  add(kind, 1, 9 - x, 8 - y);          // start
}

int sign(int v) {            // elephant horse car duck
  return (v > 0) - (v < 0);  // elephant horse car duck
}

bool reaches(const Piece& p, int x, int y) {
  int rows = abs(x - p.x);
  int cols = abs(y - p.y);
  int dist = rows * rows + cols * cols;
  if (p.kind == Captain) return dist == 1;                        // captain
  if (p.kind == Guard) return dist == 2;                          // guard
  if (p.kind == Soldier) return dist == 1 || dist == 2;           // soldier
  if (p.kind == Elephant && dist != 8) return false;              // elephant
  if (p.kind == Horse && dist != 5) return false;                 // horse
  if (p.kind == Duck && dist != 13) return false;                 // duck
  if (p.kind == Car && (rows == 0) == (cols == 0)) return false;  // car
  int steps = rows > cols ? rows : cols;                          // elephant horse car duck
  for (int i = 1; i < steps; i++) {                               // elephant horse car duck
    x -= sign(x - p.x);                                           // elephant horse car duck
    y -= sign(y - p.y);                                           // elephant horse car duck
    if (at[x][y] >= 0) return false;                              // elephant horse car duck
  }
  return true;  // elephant horse car duck
}

bool finished() { return !pieces[leader[0]].alive || !pieces[leader[1]].alive; }

bool check() {
  if (finished()) return false;
  for (const Piece& p : pieces) {
    const Piece& foe = pieces[leader[1 - p.side]];
    if (p.alive && reaches(p, foe.x, foe.y)) return true;
  }
  return false;
}

bool onBoard(int x, int y) { return 0 <= x && x <= 9 && 0 <= y && y <= 8; }

void describe(const Piece& p) { printf("%s %s", p.side == 0 ? "red" : "blue", label[p.kind]); }

bool play(int x1, int y1, int x2, int y2) {
  if (finished()) return false;
  if (!onBoard(x1, y1) || !onBoard(x2, y2)) return false;
  int id = at[x1][y1];
  int victim = at[x2][y2];
  if (id < 0) return false;
  Piece& p = pieces[id];
  if (p.side != mover) return false;
  if (victim >= 0 && pieces[victim].side == mover) return false;
  if (!reaches(p, x2, y2)) return false;
  at[x1][y1] = -1;
  at[x2][y2] = id;
  p.x = x2;
  p.y = y2;
  mover = 1 - mover;
  describe(p);
  putchar(';');
  if (victim >= 0) {
    pieces[victim].alive = false;
    describe(pieces[victim]);
  } else {
    printf("NA");
  }
  printf(";%s", check() ? "yes" : "no");
  printf(";%s\n", finished() ? "yes" : "no");
  return true;
}

int main() {
  memset(at, -1, sizeof(at));  // start
  place(Car, 0, 0);            // start
  place(Horse, 0, 1);          // start
  place(Elephant, 0, 2);       // start
  place(Guard, 0, 3);          // start
  place(Captain, 0, 4);        // start
  place(Duck, 2, 0);           // start
  place(Soldier, 3, 0);        // start
  place(Soldier, 3, 2);        // start
  place(Soldier, 3, 4);        // start
  int left;
  if (scanf("%d", &left) != 1) return 0;
  int x1, y1, x2, y2;
  while (left-- > 0 && scanf("%d %d %d %d", &x1, &y1, &x2, &y2) == 4)
    if (!play(x1, y1, x2, y2)) puts("Invalid command");
  return 0;
}
