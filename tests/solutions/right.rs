// A right solution. The long tests make a wrong one of it, by leaving out the first leg.
use std::io::Read;

const NAMES: [&str; 7] = ["captain", "guard", "elephant", "horse", "car", "duck", "soldier"];

fn kind(piece: u8) -> Option<usize> {
    b"kabnrdp".iter().position(|&letter| letter == piece.to_ascii_lowercase())
}

fn name(piece: u8) -> String {
    let side = if piece < b'a' { "red" } else { "blue" };
    kind(piece).map_or("NA".to_string(), |kind| format!("{} {}", side, NAMES[kind]))
}

fn reaches(board: &[u8], from: i32, to: i32) -> bool {
    let (mover, target) = (board[from as usize], board[to as usize]);
    let (dx, dy) = (to / 9 - from / 9, to % 9 - from % 9);
    let (less, more) = (dx.abs().min(dy.abs()), dx.abs().max(dy.abs()));
    let shape = 10 * less + more;
    let fits = [shape == 1, shape == 11, shape == 22, shape == 12, less == 0, shape == 23, more == 1];
    kind(mover).map_or(false, |kind| fits[kind])
        && (target == b'.' || (target < b'a') != (mover < b'a'))
        && (1..more).all(|leg| board[(to - leg * (9 * dx.signum() + dy.signum())) as usize] == b'.')
}

fn main() {
    let mut text = String::new();
    std::io::stdin().read_to_string(&mut text).unwrap();
    let numbers: Vec<i32> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let mut board = *b"RNBAKABNR.........D.......DP.P.P.P.P..................p.p.p.p.pd.......d.........rnbakabnr";
    let (mut red, mut over) = (true, false);
    let flag = |set| if set { "yes" } else { "no" };
    for command in numbers[1..].chunks(4) {
        let (from, to) = (9 * command[0] + command[1], 9 * command[2] + command[3]);
        let (moved, captured) = (board[from as usize], board[to as usize]);
        if over || (moved < b'a') != red || !reaches(&board, from, to) {
            println!("Invalid command");
            continue;
        }
        board[to as usize] = moved;
        board[from as usize] = b'.';
        red = !red;
        over = kind(captured) == Some(0);
        let attacked = |square: i32| (0..90).any(|from| reaches(&board, from, square));
        let check = !over && (0..90).any(|square| kind(board[square as usize]) == Some(0) && attacked(square));
        println!("{};{};{};{}", name(moved), name(captured), flag(check), flag(over));
    }
}
