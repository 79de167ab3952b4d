#include "errors.hpp"

#include <fmt/args.h>

#include <array>
#include <optional>
#include <span>

#include "phrase.hpp"

namespace duckchess {
namespace {

// The first that matches is taken. Its values, which must be numbered in order, are translated in turn.
constexpr auto errors = std::to_array<Phrase>({
    {"cannot build {0}:\n{1}", "无法编译 {0}：\n{1}"},
    {"cannot build {0}", "无法编译 {0}"},
    {"the compiler ran out of time", "编译超时"},
    {"{0} programs need {1}, which is not installed (on Debian: {2})",
     "{0} 程序需要 {1}，但没有安装（Debian 上可运行：{2}）"},
    {"interrupted while building", "编译时被中断"},
    {"a program built in {0} could not run, as it is mounted noexec; set TMPDIR to another folder",
     "{0} 以 noexec 方式挂载，在那里编译的程序无法运行；请把 TMPDIR 设为别的目录"},
    {"{0} is neither source in a known language nor executable; give the command that runs it after --",
     "{0} 既不是已知语言的源文件，也不能执行；请在 -- 之后给出运行它的命令"},
    {"it is an archive; unpack it first", "这是压缩包，请先解压"},
    {"it is a program, but is not executable", "这是程序，但没有执行权限"},
    {"`check` cannot build this kind of file; give the command that runs it after --",
     "`check` 不会编译这种文件；请在 -- 之后给出运行它的命令"},
    {"it looks like source, but its name does not give its language",
     "它看起来是源代码，但从文件名看不出是什么语言"},
    {"it is neither a file nor a folder", "它既不是文件，也不是目录"},
    {"it is a link to nothing", "这个链接指向的文件不存在"},
    {"it is a link that loops back to a folder above it", "这个链接指回了它的上级目录"},
    {"nothing to test: name a program, or give a command after --",
     "没有可测试的内容：请指定程序，或在 -- 之后给出命令"},
    {"nothing to test: there is no source in a known language, and no executable, in {0}",
     "没有可测试的内容：{0} 里没有已知语言的源文件，也没有可执行文件"},
    {"nothing to test: there is no saved game (NAME.in) in {0}, only files such as {1}",
     "没有可测试的内容：{0} 里没有 .in 对局文件，只有 {1} 这样的文件"},
    {"nothing to test: there is no saved game (NAME.in) in {0}", "没有可测试的内容：{0} 里没有 .in 对局文件"},
    {"nothing to test: no game there is one that a program can be given",
     "没有可测试的内容：那里没有能交给程序的对局"},
    {"nothing to shrink: the .ans file differs from what the rules give", "无需缩减：是 .ans 文件不符合规则"},
    {"no such file or folder (a command goes after --)", "没有这个文件或目录（命令要写在 -- 之后）"},
    {"no such file or folder", "没有这个文件或目录"},
    {"{0} holds a program, and no saved game; put -- before it", "{0} 是程序，不是对局；请在它前面加上 --"},
    {"{0} has no input file beside it", "{0} 旁边没有对应的输入文件"},
    {"{0} was left out, as there is no input to go with it", "{0} 没有配对的输入，已略过"},
    {"{0} holds {1} cases; name one", "{0} 里有 {1} 个用例，请指定一个"},
    {"{0} does not fail; to shrink it for a program, give its command after --",
     "{0} 没有出错；若要针对某个程序缩减，请在 -- 之后给出命令"},
    {"{0} does not fail", "{0} 没有出错"},
    {"interrupted before {0} was run", "还没运行 {0} 就被中断了"},
    {"{0} is a fuzzer's input, with no failure there to explain",
     "{0} 是模糊测试的输入，其中没有可解释的错误"},
    {"there is no command {0}: {1} has {2}", "没有第 {0} 条指令：{1} 只有 {2}"},
    {"{0} already holds a different case named {1}; choose an empty folder",
     "{0} 里已有内容不同的 {1}；请换一个空目录"},
    {"{0} is missing or incomplete: build or install duckchess again",
     "{0} 缺失或不完整：请重新编译或安装 duckchess"},
    {"the engine and the reference disagree; run duckchess fuzz",
     "引擎与参考实现不一致；请运行 duckchess fuzz"},
    {"{0} may never have started: whatever the game, it ends with {1} and gives no answer{2}",
     "{0} 可能根本没有启动：无论输入哪一局，它都以 {1} 结束，且没有给出答案{2}"},
    {"; it seems to use named files: try again with {0}", "；它似乎在读写文件：请加上 {0} 再试"},
    {"{0} was killed twice in a row ({1}); the machine may be out of memory",
     "{0} 连续两次被终止（{1}），机器的内存可能不足"},
    {"{0} was killed from outside, so its work was not done", "{0} 被外部终止，没有完成工作"},
    {"{0} was killed from outside ({1})", "{0} 被外部终止（{1}）"},
    {"the process that ran the implementations was killed from outside, by {0}",
     "运行各实现的进程被外部的 {0} 终止"},
    {"the process that was supervising {0} was killed", "监视 {0} 的进程被终止了"},
    {"the implementations could not be run: {0}", "各实现无法运行：{0}"},
    {"{0} could not run, as {1}:\n{2}", "{0} 无法运行，因为{1}：\n{2}"},
    {"{0} could not run, as {1}", "{0} 无法运行，因为{1}"},
    {"this machine limits memory to {0} MB (ulimit -v or -d)", "本机把内存限制为 {0} MB（ulimit -v 或 -d）"},
    {"this machine limits files to {0} bytes (ulimit -f)", "本机把文件限制为 {0} 字节（ulimit -f）"},
    {"this machine limits CPU time to {0} s (ulimit -t)", "本机把 CPU 时间限制为 {0} 秒（ulimit -t）"},
    {"this machine limits open files to {0} (ulimit -n)", "本机最多允许打开 {0} 个文件（ulimit -n）"},
    {"this machine allows no more processes{0}", "本机不允许创建更多进程{0}"},
    {"there is not enough memory; this machine may limit it (ulimit -v)",
     "内存不足，本机可能有内存限制（ulimit -v）"},
    {"there is not enough memory for a game this long", "内存不足，放不下这么长的对局"},
    {"the disk is full", "磁盘已满"},
    {"there is no such command", "没有这个命令"},
    {"its file system is mounted noexec", "它所在的文件系统以 noexec 方式挂载"},
    {"it is not on PATH; write {0}", "它不在 PATH 里；请写成 {0}"},
    {"it is not executable", "它没有执行权限"},
    {"cannot start {0}: {1}", "无法启动 {0}：{1}"},
    {"cannot write {0}: {1}", "无法写入 {0}：{1}"},
    {"cannot read {0}: {1}", "无法读取 {0}：{1}"},
    {"cannot make the folder {0}: {1}", "无法创建目录 {0}：{1}"},
    {"cannot make a temporary folder in {0} (set TMPDIR to another): {1}",
     "无法在 {0} 里创建临时目录（请把 TMPDIR 设为别的目录）：{1}"},
    {"cannot look for answers in {0}: {1}", "无法在 {0} 里查找答案：{1}"},
    {"No such file or directory", "没有这个文件或目录"},
    {"Permission denied", "没有权限"},
    {"Is a directory", "这是一个目录"},
    {"Not a directory", "这不是目录"},
    {"No space left on device", "磁盘已满"},
    {"{0} is over the limit of {1} MB: {2}", "{0} 超过了 {1} MB 的上限：{2}"},
    {"it is over the limit of 1 GiB; only `judge` reads games this long",
     "它超过了 1 GiB 的上限；只有 `judge` 能读这么长的对局"},
    {"more than 10 million commands; only `judge` reads games this long",
     "指令超过一千万条；只有 `judge` 能读这么长的对局"},
    {"it goes on for over 16 MB after its last command", "最后一条指令之后还有超过 16 MB 的内容"},
    {"it holds over 16 MB that are not commands", "它含有超过 16 MB 不是指令的内容"},
    {"the number of answers is {0}, but the number of commands in {1} is {2}",
     "答案有 {0} 条，但 {1} 里的指令有 {2} 条"},
    {"there is text after a Ctrl-Z, which ends a file", "表示文件结束的 Ctrl-Z 之后还有内容"},
    {"expected the count of commands, but \"{0}\" is not a whole number",
     "这里应当是指令条数，但“{0}”不是整数"},
    {"expected a coordinate, but \"{0}\" is not a whole number", "这里应当是坐标，但“{0}”不是整数"},
    {"the count of commands is negative: {0}", "指令条数是负数：{0}"},
    {"the count line is missing: the input is empty", "缺少指令条数：输入是空的"},
    {"the count line is missing: the input starts with a command, and holds {0}",
     "缺少指令条数：输入直接以指令开头，共有 {0}"},
    {"the count is {0}, but the input holds {1} and {2} left over; a command is 4 numbers",
     "指令条数写的是 {0}，但输入里有 {1}，还剩下 {2}；每条指令是 4 个数"},
    {"the count is {0}, but the input holds {1}", "指令条数写的是 {0}，但输入里有 {1}"},
    {"\"{0}\" is neither \"Invalid command\" nor {1}", "“{0}”既不是“Invalid command”，也不是 {1}"},
    {"malformed FEN: {0}", "FEN 格式有误：{0}"},
    {"row {0} holds '{1}', which is not 1 to 9 or a letter of KABNRDP",
     "第 {0} 行里的“{1}”既不是 1 到 9，也不是 KABNRDP 中的字母"},
    {"row {0} has {1} squares, not 9", "第 {0} 行有 {1} 格，应为 9 格"},
    {"10 rows are needed, but it has {0}", "需要 10 行，实际有 {0} 行"},
    {"it is empty", "它是空的"},
    {"the side to move (w or b) is missing", "缺少行棋方（w 或 b）"},
    {"the side to move is \"{0}\", not w or b", "行棋方是“{0}”，应为 w 或 b"},
    {"red has more than one captain", "红方不止一个王"},
    {"blue has more than one captain", "蓝方不止一个王"},
    {"there is no captain on the board", "棋盘上没有王"},
    {"{0} must reply \"ok\" to \"position start\", but {1}", "{0} 必须对“position start”回复“ok”，但{1}"},
    {"its reply is \"{0}\"", "它回复的是“{0}”"},
    {"it ends with {0}", "它以 {0} 结束了"},
    {"it gives no reply; does it flush its output?{0}", "它没有回复；是不是没有刷新输出？{0}"},
    {"{0} must know `position FEN`, and `play` or `moves`, but replies \"?\"",
     "{0} 必须支持 `position FEN`，以及 `play` 或 `moves`，但它回复了“?”"},
    {"{0} does not know `perft`", "{0} 不支持 `perft`"},
    {"{0} gave no usable reply to \"{1}\" in {2}", "{0} 对“{1}”没有给出可用的回复，局面是 {2}"},
    {"--engine cannot go with a program after --, with --sanitize-engine or with --valgrind",
     "--engine 不能与 -- 之后的程序、--sanitize-engine 或 --valgrind 同时使用"},
    {"--engine needs a command", "--engine 需要一条命令"},
    {"--valgrind needs Valgrind, which is not installed (on Debian: valgrind)",
     "--valgrind 需要 Valgrind，但没有安装（Debian 上的软件包是 valgrind）"},
    {"{0} is missing. The fuzz targets need clang 16 or later with its libFuzzer runtime (on Debian: {1}); "
     "configure a new build folder with {2}",
     "缺少 {0}。模糊测试目标需要 clang 16 或更高版本及其 libFuzzer（Debian 上是 {1}）；请用 {2} "
     "配置一个新的编译目录"},
    {"{0} ended without doing its work{1}", "{0} 没有完成工作就结束了{1}"},
    {"read of uninitialised memory", "读取了未初始化的内存"},
    {"invalid use of memory", "非法的内存访问"},
    {"in the fuzz target", "在模糊测试目标里"},
    {"exit code {0}", "退出码 {0}"},
    {"signal {0}", "信号 {0}"},
});

/// These fit too much, so they are a last resort.
constexpr auto loose_errors = std::to_array<Phrase>({{"{0}: {1}", "{0}：{1}"},
                                                     {"{0} commands", "{0} 条指令"},
                                                     {"{0} command", "{0} 条指令"},
                                                     {"{0} numbers", "{0} 个数"},
                                                     {"{0} number", "{0} 个数"}});

/// What stands in the text for each value of the pattern.
std::optional<std::vector<std::string_view>> values_in(std::string_view text, std::string_view pattern) {
  constexpr std::size_t slot_size = 3;
  const std::string_view lead = pattern.substr(0, pattern.find('{'));
  if (!text.starts_with(lead)) return std::nullopt;
  text.remove_prefix(lead.size());
  pattern.remove_prefix(lead.size());
  std::vector<std::string_view> values;
  while (!pattern.empty()) {
    pattern.remove_prefix(slot_size);
    const std::string_view words = pattern.substr(0, pattern.find('{'));
    pattern.remove_prefix(words.size());
    const std::size_t at = pattern.empty() ? text.rfind(words) : text.find(words);
    // Only the last value may have lines of its own, which are another program's words.
    if (at == std::string_view::npos || (!words.empty() && text.find('\n') < at)) return std::nullopt;
    values.push_back(text.substr(0, at));
    text.remove_prefix(at + words.size());
  }
  return text.empty() ? std::optional(values) : std::nullopt;
}

}  // namespace

std::string translated(std::string_view error) {
  if (tongue() == Tongue::english) return std::string(error);
  for (const std::span<const Phrase> table :
       {std::span<const Phrase>(errors), std::span<const Phrase>(loose_errors)}) {
    for (const Phrase& phrase : table) {
      const auto values = values_in(error, phrase.english);
      if (!values) continue;
      fmt::dynamic_format_arg_store<fmt::format_context> parts;
      for (const std::string_view value : *values) {
        const bool quoted = phrase.english.find('\n') != std::string_view::npos &&
                            value.data() == values->back().data() &&
                            value.find('\n') != std::string_view::npos;
        parts.push_back(quoted ? std::string(value) : translated(value));
      }
      return fmt::vformat(phrase.chinese, parts);
    }
  }
  return std::string(error);
}

}  // namespace duckchess
