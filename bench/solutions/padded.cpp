// A flat board of letters inside a wall; offset arrays push each piece's destinations on a stack.
#include <cstdio>
#include <cstring>

const int W = 16;
const char letters[] = "KABNRDPkabnrdp";
const char* names[7] = {"captain", "guard", "elephant", "horse", "car", "duck", "soldier"};
const int straight[4] = {W, -W, 1, -1};                         // captain car soldier
const int slant[4] = {W + 1, W - 1, -W + 1, -W - 1};            // guard elephant soldier
const int firstLeg[8] = {W, W, -W, -W, 1, 1, -1, -1};           // horse duck
const int horseTo[8] = {33, 31, -31, -33, 18, -14, 14, -18};    // horse
const int secondLeg[8] = {33, 31, -31, -33, 18, -14, 14, -18};  // duck
const int duckTo[8] = {50, 46, -46, -50, 35, -29, 29, -35};     // duck
char board[W * W];
int stack[400], top;

int cell(int x, int y) {
  if (x < 0 || x > 9 || y < 0 || y > 8) return 0;
  return (x + 3) * W + y + 3;
}

int colour(char c) {
  if (c >= 'A' && c <= 'Z') return 0;
  if (c >= 'a' && c <= 'z') return 1;
  return -1;
}

void push(int from, int to) {
  if (board[to] != '#' && colour(board[to]) != colour(board[from])) stack[top++] = to;
}

void expand(int p) {
  char c = board[p];
  if (c == 'K' || c == 'k' || c == 'P' || c == 'p') {
    for (int i = 0; i < 4; i++) push(p, p + straight[i]);  // captain soldier
  }
  if (c == 'A' || c == 'a' || c == 'P' || c == 'p') {
    for (int i = 0; i < 4; i++) push(p, p + slant[i]);  // guard soldier
  }
  if (c == 'B' || c == 'b') {
    for (int i = 0; i < 4; i++)                                   // elephant
      if (board[p + slant[i]] == '.') push(p, p + 2 * slant[i]);  // elephant
  }
  if (c == 'N' || c == 'n') {
    for (int i = 0; i < 8; i++)                                    // horse
      if (board[p + firstLeg[i]] == '.') push(p, p + horseTo[i]);  // horse
  }
  if (c == 'R' || c == 'r') {
    for (int i = 0; i < 4; i++) {  // car
      int to = p + straight[i];    // car
      while (board[to] == '.') {   // car
        push(p, to);               // car
        to += straight[i];         // car
      }  // car
      push(p, to);  // car
    }  // car
  }
  if (c == 'D' || c == 'd') {
    for (int i = 0; i < 8; i++) {                    // duck
      if (board[p + firstLeg[i]] != '.') continue;   // duck
      if (board[p + secondLeg[i]] != '.') continue;  // duck
      push(p, p + duckTo[i]);                        // duck
    }  // duck
  }
}

bool allowed(int from, int to) {
  top = 0;
  expand(from);
  while (top > 0)
    if (stack[--top] == to) return true;
  return false;
}

bool threatened() {
  top = 0;
  for (int p = 0; p < W * W; p++) expand(p);
  for (int i = 0; i < top; i++)
    if (board[stack[i]] == 'K' || board[stack[i]] == 'k') return true;
  return false;
}

void show(char c) {
  if (c == '.')
    printf("NA;");
  else
    printf("%s %s;", colour(c) == 0 ? "red" : "blue", names[(strchr(letters, c) - letters) % 7]);
}

int main() {
  const char* rows[10] = {"RNBAKABNR", ".........", "D.......D", "P.P.P.P.P", ".........",   // start
                          ".........", "p.p.p.p.p", "d.......d", ".........", "rnbakabnr"};  // start
  memset(board, '#', sizeof(board));                                                         // start
  for (int x = 0; x < 10; x++) memcpy(board + cell(x, 0), rows[x], 9);                       // start
  int n, side = 0;
  bool ended = false;
  if (scanf("%d", &n) != 1) return 0;
  for (int i = 1; i <= n; i++) {
    int a, b, c, d;
    if (scanf("%d %d %d %d", &a, &b, &c, &d) != 4) return 0;
    int from = cell(a, b);
    int to = cell(c, d);
    if (!ended && colour(board[from]) == side && allowed(from, to)) {
      show(board[from]);
      show(board[to]);
      ended = board[to] == 'K' || board[to] == 'k';
      board[to] = board[from];
      board[from] = '.';
      side ^= 1;
      if (ended)
        puts("no;yes");
      else if (threatened())
        puts("yes;no");
      else
        puts("no;no");
    } else {
      puts("Invalid command");
    }
  }
  return 0;
}
