#include "notes.hpp"

#include <fmt/args.h>
#include <fmt/format.h>

#include "duckchess/text.hpp"
#include "phrase.hpp"
#include "words.hpp"

namespace duckchess {
namespace {

// NOLINTNEXTLINE(readability-function-size): it is a table, and as a switch the compiler keeps it complete.
Phrase wording(About about) {
  using enum About;
  switch (about) {
    case building:
      return {"building {0}", "正在编译 {0}"};
    case playing:
      return {"{0}: game {1} of {2}", "{0}：第 {1} 局，共 {2} 局"};
    case playing_more:
      return {"{0}: the suite is done; {1} games so far", "{0}：整套测试已跑完，目前共 {1} 局"};
    case fuzzing:
      return {"{0} games and {1} commands so far", "目前已比较 {0} 局、{1} 条指令"};
    case verifying:
      return {"comparing every local situation", "正在比较每一种局部情形"};
    case planning:
      return {"planning the games", "正在构造对局"};
    case shrinking:
      return {"shrinking {0}", "正在缩减：{0}"};
    case interrupted:
      return {"interrupted", "已被中断"};
    case lengths_tried:
      return {"there was time for games of {0} of the {1} possible lengths; --time gives it more",
              "对局长度共有 {1} 种，这次只来得及试 {0} 种；可用 --time 加长时间"};
    case timeouts_forgiven:
      return {"runs that timed out, and were forgiven because they finished when tried again: {0}",
              "有 {0} 次运行超时，但重试时正常结束，因此不计"};
    case kills_forgiven:
      return {"runs that were killed from outside, and were tried again: {0}",
              "有 {0} 次运行被外部终止，已重试"};
    case failure_not_examined:
      return {"there was no time to look into another failure, which may be a further bug: {0}",
              "还有一个错误来不及分析，可能是另一处问题：{0}"};
    case corpus_not_kept:
      return {"the corpus is not being kept: {0}", "语料不会被保存：{0}"};
    case corpus_changed:
      return {"turns that a target lost because the corpus changed while it was being read: {0}",
              "读取语料时它被改动，测试目标因此少跑了 {0} 轮"};
    case timeout_not_repeated:
      return {"an input timed out, but not when it was tried again; the machine may have been busy: {0}",
              "有一个输入超时，但重试时没有，可能是机器繁忙：{0}"};
    case corpus_sampled:
      return {"there was time to replay {0} of the {1} inputs in the corpus; --time gives it more",
              "语料共有 {1} 个输入，这次只来得及重放 {0} 个；可用 --time 加长时间"};
    case leaks_not_seen:
      return {
          "leaks were not looked for: LeakSanitizer is switched off, or cannot run here (it needs ptrace)",
          "没有检查内存泄漏：LeakSanitizer 已被关闭，或在这里无法运行（它需要 ptrace）"};
    case member_not_tested:
      return {"{0} has a member like `{1}`, which was NOT TESTED, because its signature is not exactly that",
              "{0} 有一个类似 `{1}` 的成员，但签名不完全相同，因此【没有被测试】"};
    case built_otherwise:
      return {"built with {0}, as the usual command failed", "默认的编译命令失败，改用了 {0}"};
    case run_beside_its_files:
      return {"it starts only beside the files of {0}, so each run was given them",
              "它只有和 {0} 里的文件放在一起才能启动，因此每次运行都带上了这些文件"};
    case may_not_have_started:
      return {"it gave no answer in any game, so it may never have started, and no rule was tested\n{0}",
              "它在任何一局里都没有给出答案，可能根本没有启动，因此没有测到任何规则\n{0}"};
    case wants_named_files:
      return {"it printed nothing, and seems to use named files: try again with {0}",
              "它没有任何输出，似乎在读写文件：请加上 {0} 再试"};
    case files_ignored:
      return {"ignored, as not of a kind that this command reads: {0}",
              "以下文件的类型不受支持，已忽略：{0}"};
    case more_files_ignored:
      return {"{0} more files were ignored too", "另有 {0} 个文件也被忽略"};
    case corpus_not_replayed:
      return {"a fuzzer's inputs were left out ({0} in {1}); name that folder to include them",
              "没有重放模糊测试的输入（{1} 里有 {0} 个）；直接指定该目录即可重放"};
    case no_input_for_it:
      return {"there is no input to go with it", "没有与它配对的输入"};
    case not_named_as_game:
      return {"it looks like a game, but is not named as one; end its name in .in",
              "它看起来是一局棋，但文件名不对；请以 .in 结尾"};
    case raw_input_for_program:
      return {"a program cannot read a fuzzer's input", "程序无法读取模糊测试的原始输入"};
    case own_start_for_program:
      return {"it starts from its own position, which a program cannot be told",
              "它从自定义局面开始，而这无法告诉程序"};
    case beyond_contest:
      return {"it has more than 1,000 commands or a square off the board; --beyond-contest allows that",
              "它超过 1,000 条指令，或有棋盘外的坐标；加上 --beyond-contest 即可运行"};
    case beyond_material:
      return {"it starts with more pieces than --material contest allows",
              "它开局的棋子多于 --material contest 所允许的"};
    case error_output:
      return {"{0}", "{0}"};
    case printed_too_much:
      return {"it printed more than {0} MB", "输出超过了 {0} MB"};
    case flooded_errors:
      return {"it wrote to standard error until its time ran out", "它不停地写标准错误，直到超时"};
    case used_too_much_time:
      return {"it used more than {0} s of CPU time", "CPU 时间超过了 {0} 秒"};
    case waited_too_long:
      return {"it waited for more than {0} s", "等待超过了 {0} 秒"};
    case needed_too_much_memory:
      return {"it needed more than {0} MB", "内存超过了 {0} MB"};
    case missing_line:
      return {"lines expected: {0}, lines printed: {1}; the first missing one is \"{2}\"",
              "应输出 {0} 行，实际输出 {1} 行；缺少的第一行是“{2}”"};
    case extra_line:
      return {"lines expected: {0}, lines printed: {1}; the first extra one is \"{2}\"",
              "应输出 {0} 行，实际输出 {1} 行；多出的第一行是“{2}”"};
    case runs_differ:
      return {"runs on this same input differ; one gave: {0}", "同一输入每次运行的结果不同；其中一次是：{0}"};
    case saved_answer_is_not_right:
      return {"the expected answer is from the .ans file, and the rules do not give it",
              "这里的正确答案来自 .ans 文件，但它不符合规则"};
    case saved_answer_may_be_wrong:
      return {"every implementation gives this answer, so it may be the .ans file that is wrong",
              "所有实现都给出这个答案，因此错的可能是 .ans 文件"};
    case list_lacks_move:
      return {"the move list lacks {0}", "着法列表缺少 {0}"};
    case list_has_extra_move:
      return {"the move list has an extra {0}", "着法列表多出了 {0}"};
    case list_repeats_move:
      return {"the move list has {0} more than once", "着法列表里 {0} 出现了不止一次"};
    case square_differs:
      return {"{0} holds {1}, but should hold {2}", "{0} 上实际是{1}，应当是{2}"};
    case turn_differs:
      return {"it is {0}'s turn, but should be {1}'s", "现在轮到{0}，但应当轮到{1}"};
    case only_in_batch:
      return {
          "it is wrong when the {0} commands are given as one batch, and right when they are given one at "
          "a time",
          "把这 {0} 条指令整批传入时出错，逐条传入时正确"};
    case during_move_list:
      return {"it happened while the moves were being listed", "发生在列出着法的时候"};
    case during_invariant:
      return {"it happened while the invariant {0} was being checked", "发生在检查不变量 {0} 的时候"};
    case over_with_both_captains:
      return {"the game is called over, but both captains are on the board",
              "它说对局已结束，但双方的王都还在棋盘上"};
    case not_over_without_captain:
      return {"a captain is missing, but the game is not called over",
              "有一方的王已被吃掉，它却没有说对局结束"};
    case accepted_after_end:
      return {"a command was accepted after a captain had been taken", "王被吃掉之后，它仍接受了一条指令"};
    case end_without_capture:
      return {"the game must end when a captain is taken, and at no other time",
              "对局应当在王被吃掉时结束，也只能在那时结束"};
    case final_answer_is_check:
      return {"the answer that ends the game is check, but a finished game never is",
              "结束对局的那条答案报告了将军，但已结束的对局不算将军"};
    case refusal_says_more:
      return {"an invalid command's answer reports a capture, a check or the end",
              "不合法指令的答案里却报告了吃子、将军或结束"};
    case refusal_changes_position:
      return {"an invalid command must change nothing", "不合法的指令不应改变任何东西"};
    case accepted_off_board:
      return {"a command off the board was accepted", "它接受了一条超出棋盘的指令"};
    case accepted_without_mover:
      return {"a command was accepted whose source held no piece of the side to move",
              "它接受了一条指令，但起点上没有行棋方的棋子"};
    case accepted_own_capture:
      return {"a command was accepted whose target held a piece of the side to move",
              "它接受了一条指令，但终点上是行棋方自己的棋子"};
    case names_other_pieces:
      return {"the answer names other pieces than stood on the source and the target",
              "答案里的棋子不是起点和终点上的棋子"};
    case move_changes_more:
      return {"a move must pass the turn, move one piece and change nothing else",
              "一步棋应当只移动一枚棋子并交换行棋方，此外不改变任何东西"};
    case inconsistent:
      return {"its own consistency check fails", "它自己的一致性检查没有通过"};
    case capture_without_check:
      return {"its own move list has {0}, which captures a captain, but its answer is not check",
              "它自己的着法列表里有能吃王的 {0}，答案却不是将军"};
    case check_without_capture:
      return {"its answer is check, but its own move lists have no capture of a captain, for either side",
              "它的答案是将军，但按它自己的着法列表，双方都不能吃王"};
    case accepted_but_not_listed:
      return {"{0} is accepted, but is not in the move list", "{0} 被接受了，却不在着法列表里"};
    case listed_but_not_accepted:
      return {"{0} is in the move list, but is not accepted", "{0} 在着法列表里，却不被接受"};
    case perft_differs:
      return {"its perft {0} is {1}, but its own move lists give {2}",
              "它的 perft {0} 是 {1}，但按它自己的着法列表应为 {2}"};
    case perft_differs_from_its_parts:
      return {"its perft {0} is {1}, but its own counts after each first move add up to {2}",
              "它的 perft {0} 是 {1}，但它对每个第一步分别计数之和为 {2}"};
    case in_one_batch:
      return {"the game should play alike when it is given as one batch", "整批传入指令时，结果应当相同"};
    case in_mirrored_game:
      return {"the game should play alike with left and right swapped", "把对局左右对调后，结果应当相同"};
    case in_flipped_game:
      return {"the game should play alike with the board turned over and the sides swapped",
              "把棋盘上下翻转并交换双方后，结果应当相同"};
    case without_invalid_commands:
      return {"the game should play alike without its invalid commands", "去掉不合法的指令后，结果应当相同"};
    case with_invalid_commands:
      return {"the game should play alike with invalid commands put round each move",
              "在每步棋前后插入不合法的指令后，结果应当相同"};
    case changed_game_differs:
      return {"there, command {0} ({1}) gets \"{2}\" instead of \"{3}\"",
              "但那时第 {0} 条指令（{1}）得到“{2}”，而不是“{3}”"};
    case readers_differ:
      return {"the fast and the plain command readers differ", "快速读入与朴素读入的结果不同"};
    case text_changes:
      return {"what is read changes when it is written and read again", "读入的内容写出后再读入，结果变了"};
    case needs_invalid_command:
      return {"it answers rightly without the earlier invalid command, which should change nothing",
              "去掉前面那条不合法的指令后它就答对了，而那条指令本不应有任何影响"};
    case needs_own_start:
      return {"no game from the usual start was found that fails in this way",
              "没有找到从标准开局出发、同样出错的对局"};
    case command_not_known:
      return {
          "time ran out before the command at fault was found, so the one that is marked is only the last",
          "没来得及找出是哪条指令引起的，标出的只是最后一条"};
    case needs_its_history:
      return {"the position alone does not show it; it takes the moves that led there",
              "只给出这个局面不会出错，还需要走到这里的那些着法"};
    case count_changes_with_move:
      return {"the move {0} seems to be miscounted: with its target blocked, the error falls from {1} to {2}",
              "着法 {0} 的计数似乎有误：堵住它的终点之后，误差从 {1} 降到 {2}"};
    case no_stack:
      return {"there is no stack, because {0} was built without its fuzz targets or they did not fail",
              "没有调用栈：{0} 编译时没有带模糊测试目标，或者在那里没有出错"};
    case log_not_saved:
      return {"the log could not be saved: {0}", "日志无法保存：{0}"};
    case no_input_repeats_it:
      return {"the {0} target failed, but no single input shows it again",
              "测试目标 {0} 出错了，但单独运行任何一个输入都不能重现"};
    case no_game_shows_it:
      return {"the implementations differed, but no game shows it", "各实现的结果不同，但没有对局能重现"};
    case fuzz_can_shrink_it:
      return {"`fuzz` can turn this into a short game", "`fuzz` 可以把它缩减成一局短棋"};
    case text_input:
      return {"the input is \"{0}\"", "输入是“{0}”"};
    case raw_input_saved:
      return {"the fuzzer's own input is {0}", "模糊测试的原始输入在 {0}"};
    case raw_input_not_saved:
      return {"the fuzzer's own input could not be saved: {0}", "模糊测试的原始输入无法保存：{0}"};
    case game_not_saved:
      return {"the game could not be saved: {0}", "对局无法保存：{0}"};
    case stray_text:
      return {"the answer can be read, but has a stray \"{0}\" after \"{1}\"",
              "答案可以看懂，但在“{1}”之后多了“{0}”"};
    case stray_start:
      return {"the answer can be read, but has a stray \"{0}\" before it", "答案可以看懂，但前面多了“{0}”"};
    case stray_bom:
      return {"the output begins with a byte order mark (EF BB BF)", "输出以字节顺序标记（EF BB BF）开头"};
    case no_line_ends:
      return {"the answers are not on lines of their own", "各条答案没有分行"};
    case other_text:
      return {"it prints \"{0}\" where the answer has \"{1}\"", "应输出“{1}”，实际输出“{0}”"};
    case compiler_warning:
      return {"the compiler warns: {0}", "编译器警告：{0}"};
    case needs_later_commands:
      return {"it answers rightly without the commands that come after", "去掉后面的指令，它就答对了"};
    case mirror_fails_too:
      return {"it also fails when the game is mirrored, so left and right do not matter",
              "把对局左右对调后同样出错，因此与左右无关"};
    case accepted_but_invalid:
      return {"{0} is accepted, but is invalid", "{0} 不合法，却被接受了"};
    case perft_is_wrong:
      return {"its perft {0} is {1}, but should be {2}", "它的 perft {0} 是 {1}，应为 {2}"};
    case reply_is_garbled:
      return {"its reply to \"{0}\" is \"{1}\", which cannot be read; the right one is \"{2}\"",
              "它对“{0}”的回复是“{1}”，无法解读；正确的回复是“{2}”"};
    case no_reply_to:
      return {"it gave no reply to \"{0}\"", "它没有回复“{0}”"};
    case after_earlier_game:
      return {
          "it happens only after an earlier game in the same process, so `position` does not reset "
          "everything",
          "只有在同一进程里先下过另一局才会出错，可见 `position` 没有重置全部状态"};
    case not_in_new_process:
      return {"it did not happen again in a new process, so it depends on earlier games or on chance",
              "在新进程里没有再次出错，因此它取决于之前的对局或偶然因素"};
    case perft_not_known:
      return {"the engine does not know `perft`, so no sequences were compared",
              "引擎不支持 `perft`，因此没有比较着法序列"};
    case shebang_not_followed:
      return {"its first line asks for {0}, which is not installed, so it was run with {1}",
              "它的第一行指定了 {0}，但没有安装，因此改用 {1} 运行"};
    case slower_than_the_judge:
      return {"warning: one game took {0} s of CPU time, and the judge allows 1 s in every language",
              "警告：有一局用了 {0} 秒 CPU 时间，而评测机对所有语言都只给 1 秒"};
    case sanitizers_warn:
      return {
          "warning: the sanitizers find undefined behaviour, which may give other answers on the judge; "
          "--sanitize shrinks it\n{0}",
          "警告：运行时检查发现了未定义行为，在评测机上结果可能不同；--sanitize 可以缩减它\n{0}"};
    case differs_under_sanitizers:
      return {
          "warning: built with -O0 and the sanitizers it fails ({0}), which points to undefined "
          "behaviour; try --O0",
          "警告：用 -O0 和运行时检查编译后它会出错（{0}），多半是未定义行为；请试试 --O0"};
    case sanitizers_not_run:
      return {
          "the short run under the sanitizers was left out, as there was no time or they do not work here",
          "没有做运行时检查：时间不够，或者它在这里无法使用"};
    case now_fixed:
      return {"now fixed: {0}", "已修复：{0}"};
    case still_fails:
      return {"still fails: {0}", "仍然出错：{0}"};
    case old_files_left:
      return {"these files were in {0} already, and are not part of this suite: {1}",
              "以下文件原本就在 {0} 里，不属于这套数据：{1}"};
    case no_test_fails_it:
      return {"it is wrong, but none of the {0} files fails it; give --files more",
              "它是错的，但这 {0} 组数据都没能卡掉它；请加大 --files"};
    case test_left_out:
      return {"{0} was left out of the tests:", "{0} 没有列入测试："};
    case mirror_passes:
      return {"it answers rightly when the game is mirrored", "把对局左右对调后，它就答对了"};
  }
  return {"", ""};
}

struct ValueText {
  std::string operator()(const std::string& text) const { return text; }
  std::string operator()(const std::vector<std::string>& words) const { return shell_words(words); }
  std::string operator()(std::uint64_t number) const { return grouped(number); }
  std::string operator()(double number) const { return fmt::format("{:g}", number); }
  std::string operator()(Piece piece) const { return a_piece(piece); }
  std::string operator()(Side side) const { return word_for(side); }
  std::string operator()(const Identity& identity) const { return title(identity); }
  std::string operator()(const auto& other) const { return to_string(other); }
};

}  // namespace

std::string to_string(const Note& note) {
  fmt::dynamic_format_arg_store<fmt::format_context> values;
  for (const Note::Value& value : note.values) values.push_back(std::visit(ValueText{}, value));
  std::string text = fmt::vformat(wording(note.about).text(), values);
  if (text.ends_with('\n')) text.pop_back();
  return text;
}

std::string to_string(const std::vector<Note>& notes) {
  std::string lines;
  for (const Note& note : notes) lines += (lines.empty() ? "" : "\n") + to_string(note);
  return lines;
}

}  // namespace duckchess
