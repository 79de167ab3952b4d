// An implementation that goes wrong as DUCKCHESS_CANARY says. With it, tests see each detector fire.
#include <unistd.h>

#include <algorithm>
#include <bit>
#include <climits>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <string_view>

#include "canary_habits.hpp"
#include "duckchess/implementation.hpp"
#include "duckchess/reference.hpp"

namespace {

using namespace duckchess;

void overflow() {
  volatile int largest = INT_MAX;
  largest = largest + 1;
}

void hang() {
  while (getpid() > 0) {
  }
}

/// "late:KIND:N" spoils every move once N games have gone before. "flaky:KIND" does so in every fifth
/// process.
class LateFault {
 public:
  static LateFault& planted() {
    static LateFault fault;
    return fault;
  }

  void begin_game() { ++games_; }

  void spoil(Answer& answer) const {
    constexpr int replies = 4;  // Its standard output is only a log.
    if (games_ <= earlier_games_ || !answer.valid()) return;
    if (kind_ == "wrong") answer.over = !answer.over;
    if (kind_ == "crash") std::raise(SIGSEGV);
    if (kind_ == "hang") pause();  // The other hangs spin.
    if (kind_ == "exit") std::_Exit(0);
    if (kind_ == "chatter") dprintf(replies, "thinking...\n");
    if (kind_ == "no-piece") answer.moved = std::bit_cast<Piece>(std::uint8_t{200});
  }

 private:
  LateFault() {
    const char* const set = std::getenv("DUCKCHESS_CANARY");
    std::istringstream setting(set != nullptr ? set : "");
    std::string when;
    std::getline(setting, when, ':');
    std::getline(setting, kind_, ':');
    setting >> earlier_games_;
    if (when != "flaky") return;
    std::ofstream tally(std::getenv("DUCKCHESS_TEST") + std::string("/processes"), std::ios::app);
    if (tally.put('.').flush().tellp() % 5 != 0) kind_.clear();
  }

  std::string kind_;
  long earlier_games_ = 0;
  long games_ = 0;
};

/// Writes just past a block, and dies of it only in a later game, as a damaged heap does.
void write_astray(bool now) {
  static int games_since = -1;
  static volatile char* volatile const block = new char[16];
  if (now) block[17] = 0;
  if (now && games_since < 0) games_since = 0;
  if (!now && games_since >= 0) ++games_since;
  if (games_since > 8) std::raise(SIGBUS);
}

class Canary : public Reference {
 public:
  Canary() {
    set_up_as_planted();
    LateFault::planted().begin_game();
    if (planted("stray-write")) write_astray(false);
  }
  explicit Canary(const Position& start) : Reference(start) {
    set_up_as_planted();
    LateFault::planted().begin_game();
    if (planted("usual-pieces") && start.count({Side::red, Kind::car}) > 2) std::abort();
  }

  Answer play(Command command) {
    if (planted("far") && command.to.x == 257) overflow();
    if (planted("one-command-crashes") && command == Command{{5, 5}, {2, 7}}) std::raise(SIGFPE);
    if (planted("one-command-hangs") && command == Command{{5, 5}, {2, 7}}) hang();
    Answer answer = Reference::play(command);
    if (answer.moved.is(Kind::car) && answer.captured) spoil_capture(answer);
    LateFault::planted().spoil(answer);
    if (planted("shared-flag")) share_a_flag(command, answer);
    if (planted("own-branch") && answer.captured && follows_the_book(command.to.y)) answer.captured = {};
    if (planted("slow")) usleep(2000);
    if (is_full(command, answer)) answer = answer.valid() ? Answer{} : Answer{{Side::red, Kind::duck}, {}};
    return answer;
  }

  void play(std::span<const Command> commands, std::span<Answer> answers) {
    const std::size_t count =
        planted("long-batch") ? static_cast<std::uint16_t>(commands.size()) : commands.size();
    for (std::size_t i = 0; i < commands.size(); ++i) answers[i] = i < count ? play(commands[i]) : Answer{};
  }

  std::vector<Command> moves() const {
    std::vector<Command> moves = Reference::moves();
    if (planted("many-moves") && moves.size() > 256) moves.pop_back();
    if (planted("full-board") && position().count({}) < 4) moves.clear();
    if (planted("extra-move") && position().to_move == Side::red && position()[{0, 1}].is(Kind::horse) &&
        position()[{0, 2}] && !moves.empty())
      moves.push_back({{0, 1}, {1, 3}});
    if (planted("garbage-move") && moves.size() > 50) moves.back() = {{-86, 170}, {31000, -2}};
    if (planted("many-attackers")) list_attackers(moves);
    return moves;
  }

  /// Right but for "bulk-count", which misses one reply to each move of a duck.
  std::uint64_t perft(int depth) const {
    if (planted("count-crashes") && depth > 2) std::raise(SIGFPE);
    if (planted("count-hangs") && depth > 2) hang();
    if (depth <= 1) return depth == 1 ? moves().size() : 1;
    std::uint64_t leaves = 0;
    for (const Command move : moves()) {
      Canary next = *this;
      const bool by_duck = next.play(move).moved.is(Kind::duck);
      leaves += next.perft(depth - 1) - (planted("bulk-count") && depth == 2 && by_duck ? 1 : 0);
    }
    return leaves;
  }

  bool consistent() const {
    return !planted("inconsistent") || position()[{9, 8}] != Piece(Side::red, Kind::duck);
  }

 private:
  /// Once a red horse has won any game, a blue elephant that captures keeps the turn.
  void share_a_flag(Command command, Answer answer) {
    static bool horse_has_won = false;
    horse_has_won = horse_has_won || (answer.moved == Piece(Side::red, Kind::horse) && answer.over);
    if (!horse_has_won || answer.moved != Piece(Side::blue, Kind::elephant) || !answer.captured) return;
    Position kept = position();
    kept.to_move = kept[command.to].side();
    Reference::operator=(Reference(kept));
  }

  static void spoil_capture(Answer& answer) {
    if (planted("wrong") || reads_an_unset_flag()) answer.captured = {};
    if (planted("exiting")) std::fputs("No such move; exiting\n", stderr);
    if (planted("stall") && !std::ifstream(std::getenv("DUCKCHESS_TEST") + std::string("/stalled"))) {
      std::ofstream(std::getenv("DUCKCHESS_TEST") + std::string("/stalled")).put('!');
      hang();
    }
    if (planted("crash") || planted("exiting")) std::raise(SIGSEGV);
    if (planted("hang") || planted("slow-start-and-hang")) hang();
    if (planted("overflow")) overflow();
    if (planted("stray-write")) write_astray(true);
    if (planted("leak")) {
      static Command* volatile lost = nullptr;
      for (int i = 0; i < 4; ++i) lost = new Command[8];
      static_cast<void>(lost);
    }
    if (planted("uninitialised")) {
      volatile int* volatile never_set = new int;
      if (*never_set == 0x5380) std::fputs("by chance\n", stderr);
      delete never_set;
    }
  }

  /// True at the end of one line of seven captures, by their files. Each step is a branch of its own.
  template <std::size_t Step = 0>
  [[gnu::noinline]] bool follows_the_book(int file) {
    constexpr std::array book{2, 6, 0, 4, 8, 3, 5};
    if constexpr (Step < book.size()) {
      if (book_step_ != Step) return follows_the_book<Step + 1>(file);
      book_step_ = SIZE_MAX;
      if (file == book[Step]) return enter_step<Step + 1>() == book.size();
    }
    return false;
  }
  template <std::size_t Step>
  [[gnu::noinline]] std::size_t enter_step() {
    return book_step_ = Step;
  }

  /// Whether a planted counter has run out.
  bool is_full(Command command, Answer answer) {
    over_ = over_ || answer.over;
    moves_ += answer.valid() ? 1 : 0;
    invalid_run_ = answer.valid() || over_ ? 0 : invalid_run_ + 1;
    after_end_ += over_ ? 1 : 0;
    if (answer.valid())
      repeats_ = std::exchange(latest_[moves_ % latest_.size()], command) == command ? repeats_ + 1 : 0;
    return (planted("many-plies") && moves_ == 65'536) ||
           (planted("invalid-run") && invalid_run_ == 65'536) ||
           (planted("repetition") && repeats_ == 20'000) || (planted("after-end") && after_end_ == 20'000);
  }

  void list_attackers(const std::vector<Command>& moves) const {
    Command attackers[10];
    int count = 0;
    for (const Command move : moves) {
      if (position()[move.to].is(Kind::captain)) attackers[count++] = move;
    }
    if (count > 0 && !attackers[0].on_board()) std::abort();
  }

  bool over_ = false;
  std::size_t book_step_ = 0;
  std::size_t moves_ = 0;
  std::size_t invalid_run_ = 0;
  std::size_t after_end_ = 0;
  std::size_t repeats_ = 0;
  std::array<Command, 4> latest_{};
};

}  // namespace

std::vector<Subject> duckchess::subjects_under_test() { return {make_subject<Canary>("canary")}; }
