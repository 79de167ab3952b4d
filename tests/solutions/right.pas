{ A right solution. The long tests make a wrong one of it, by leaving out the first leg. }
program duck;
uses math;
const
  names: array[1..7] of string = ('captain', 'guard', 'elephant', 'horse', 'car', 'duck', 'soldier');
  flags: array[boolean] of string = ('no', 'yes');
  sides: array[boolean] of string = ('blue ', 'red ');
var
  board: array[0..89] of char = 'RNBAKABNR.........D.......DP.P.P.P.P..................p.p.p.p.pd.......d.........rnbakabnr';
  count, i, xs, ys, xt, yt, captain, square: longint;
  moved, captured: char;
  red, over, check: boolean;

function kind(piece: char): longint;
begin
  kind := pos(lowercase(piece), 'kabnrdp');
end;

function named(piece: char): string;
begin
  if piece = '.' then named := 'NA' else named := sides[piece < 'a'] + names[kind(piece)];
end;

function reaches(source, target: longint): boolean;
const shapes: array[1..6] of longint = (1, 11, 22, 12, 0, 23);
var dx, dy, less, more, leg: longint;
begin
  dx := target div 9 - source div 9;
  dy := target mod 9 - source mod 9;
  less := min(abs(dx), abs(dy));
  more := max(abs(dx), abs(dy));
  if (board[target] <> '.') and ((board[target] < 'a') = (board[source] < 'a')) then exit(false);
  case kind(board[source]) of
    0: exit(false);
    5: if less <> 0 then exit(false);
    7: if more <> 1 then exit(false);
    else if 10 * less + more <> shapes[kind(board[source])] then exit(false);
  end;
  for leg := 1 to more - 1 do
    if board[target - leg * (9 * sign(dx) + sign(dy))] <> '.' then exit(false);
  reaches := true;
end;

begin
  read(count);
  red := true;
  over := false;
  for i := 1 to count do begin
    read(xs, ys, xt, yt);
    moved := board[9 * xs + ys];
    captured := board[9 * xt + yt];
    if over or ((moved < 'a') <> red) or not reaches(9 * xs + ys, 9 * xt + yt) then begin
      writeln('Invalid command');
      continue;
    end;
    board[9 * xt + yt] := moved;
    board[9 * xs + ys] := '.';
    red := not red;
    over := kind(captured) = 1;
    check := false;
    for captain := 0 to 89 do
      if (kind(board[captain]) = 1) and not over then
        for square := 0 to 89 do check := check or reaches(square, captain);
    writeln(named(moved), ';', named(captured), ';', flags[check], ';', flags[over]);
  end;
end.
