// A right solution. The long tests make a wrong one of it, by leaving out the first leg.
import java.util.Scanner;

public class Main {
  static final String[] NAMES = {"captain", "guard", "elephant", "horse", "car", "duck", "soldier"};
  static final char[] board = ("RNBAKABNR.........D.......DP.P.P.P.P........."
      + ".........p.p.p.p.pd.......d.........rnbakabnr").toCharArray();

  static int kind(char piece) { return "kabnrdp".indexOf(Character.toLowerCase(piece)); }

  static String name(char piece) {
    return piece == '.' ? "NA" : (piece < 'a' ? "red " : "blue ") + NAMES[kind(piece)];
  }

  static boolean reaches(int from, int to) {
    if (board[from] == '.' || (board[to] != '.' && board[to] < 'a' == board[from] < 'a')) return false;
    int dx = to / 9 - from / 9, dy = to % 9 - from % 9;
    int less = Math.min(Math.abs(dx), Math.abs(dy)), more = Math.max(Math.abs(dx), Math.abs(dy));
    int shape = 10 * less + more;
    boolean[] fits = {shape == 1, shape == 11, shape == 22, shape == 12, less == 0, shape == 23, more == 1};
    if (!fits[kind(board[from])]) return false;
    for (int leg = 1; leg < more; leg++) {
      if (board[to - leg * (9 * Integer.signum(dx) + Integer.signum(dy))] != '.') return false;
    }
    return true;
  }

  public static void main(String[] arguments) {
    Scanner input = new Scanner(System.in);
    StringBuilder output = new StringBuilder();
    boolean red = true, over = false;
    for (int left = input.nextInt(); left > 0; left--) {
      int from = 9 * input.nextInt() + input.nextInt(), to = 9 * input.nextInt() + input.nextInt();
      char moved = board[from], captured = board[to];
      if (over || moved < 'a' != red || !reaches(from, to)) {
        output.append("Invalid command\n");
        continue;
      }
      board[to] = moved;
      board[from] = '.';
      red = !red;
      over = kind(captured) == 0;
      boolean check = false;
      for (int captain = 0; captain < 90 && !over; captain++) {
        for (int square = 0; square < 90 && kind(board[captain]) == 0; square++) check |= reaches(square, captain);
      }
      output.append(String.join(";", name(moved), name(captured), check ? "yes" : "no", over ? "yes\n" : "no\n"));
    }
    System.out.print(output);
  }
}
