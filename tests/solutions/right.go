// A right solution. The long tests make a wrong one of it, by leaving out the first leg.
package main

import (
	"bufio"
	"fmt"
	"os"
	"strings"
)

var names = []string{"captain", "guard", "elephant", "horse", "car", "duck", "soldier"}
var flags = map[bool]string{false: "no", true: "yes"}
var sides = map[bool]string{false: "blue ", true: "red "}
var board = []byte("RNBAKABNR.........D.......DP.P.P.P.P..................p.p.p.p.pd.......d.........rnbakabnr")

func kind(piece byte) int { return strings.IndexByte("kabnrdp", piece|32) }

func name(piece byte) string {
	if piece == '.' {
		return "NA"
	}
	return sides[piece < 'a'] + names[kind(piece)]
}

func sign(number int) int { return number>>63 | int(uint(-number)>>63) }

func reaches(from, to int) bool {
	if board[from] == '.' || (board[to] != '.' && (board[to] < 'a') == (board[from] < 'a')) {
		return false
	}
	dx, dy := to/9-from/9, to%9-from%9
	less, more := dx*sign(dx), dy*sign(dy)
	if less > more {
		less, more = more, less
	}
	shape := 10*less + more
	fits := []bool{shape == 1, shape == 11, shape == 22, shape == 12, less == 0, shape == 23, more == 1}[kind(board[from])]
	for leg := 1; fits && leg < more; leg++ {
		fits = board[to-leg*(9*sign(dx)+sign(dy))] == '.'
	}
	return fits
}

func main() {
	input, output := bufio.NewReader(os.Stdin), bufio.NewWriter(os.Stdout)
	defer output.Flush()
	var count, xs, ys, xt, yt int
	red, over := true, false
	for fmt.Fscan(input, &count); count > 0; count-- {
		fmt.Fscan(input, &xs, &ys, &xt, &yt)
		from, to := 9*xs+ys, 9*xt+yt
		moved, captured := board[from], board[to]
		if over || (moved < 'a') != red || !reaches(from, to) {
			fmt.Fprintln(output, "Invalid command")
			continue
		}
		board[to], board[from], red, over = moved, '.', !red, kind(captured) == 0
		check := false
		for captain := 0; captain < 90 && !over; captain++ {
			for square := 0; square < 90 && kind(board[captain]) == 0; square++ {
				check = check || reaches(square, captain)
			}
		}
		fmt.Fprintf(output, "%s;%s;%s;%s\n", name(moved), name(captured), flags[check], flags[over])
	}
}
