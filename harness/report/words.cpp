#include "words.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>

#include "duckchess/text.hpp"
#include "support/text/unicode.hpp"

namespace duckchess {

std::string_view name_of(Symptom symptom) {
  return pick(symptom, {{"no failure", "没有错误"},
                        {"wrong answer", "答案错误"},
                        {"wrong position", "局面错误"},
                        {"wrong move list", "着法列表错误"},
                        {"broken invariant", "违反不变量"},
                        {"differs from the baseline", "与基准版本不同"},
                        {"missing output", "输出过少"},
                        {"extra output", "输出过多"},
                        {"crash", "运行时崩溃"},
                        {"timeout", "超时"},
                        {"memory limit", "内存超限"},
                        {"output flood", "输出超限"},
                        {"unrepeatable result", "结果不稳定"},
                        {"undefined behaviour", "未定义行为"},
                        {"memory leak", "内存泄漏"},
                        {"garbled reply", "回复无法解读"},
                        {"process limit", "进程数超限"},
                        {"disk limit", "磁盘用量超限"}});
}

std::string_view name_of(Field field) {
  return pick(field, {{"none", "无"},
                      {"format", "格式"},
                      {"validity", "是否合法"},
                      {"moved", "移动的棋子"},
                      {"captured", "被吃的棋子"},
                      {"check", "将军"},
                      {"over", "是否结束"}});
}

std::string name_of(Rule rule) {
  std::string name(pick(rule.topic, {{"moves", "走法"},
                                     {"legs", "阻挡"},
                                     {"reach", "可达范围"},
                                     {"own piece on the target", "终点是己方棋子"},
                                     {"out of turn", "没轮到该方"},
                                     {"empty source", "起点没有棋子"},
                                     {"no movement", "原地不动"},
                                     {"off the board", "超出棋盘"},
                                     {"after the end", "对局结束之后"},
                                     {"naming the mover", "移动棋子的名称"},
                                     {"naming the captured piece", "被吃棋子的名称"},
                                     {"nothing is captured", "没有吃子"},
                                     {"taking a captain", "吃王"},
                                     {"play goes on", "对局继续"},
                                     {"check", "将军"},
                                     {"blocked check", "被堵时的将军判定"},
                                     {"no check at the end", "结束时不算将军"},
                                     {"no attacker", "没有棋子将军"},
                                     {"start", "开局"},
                                     {"state of the game", "对局状态"}}));
  if (!rule.kind) return name;
  if (rule.topic == Topic::legs && in_chinese() && rule.kind != Kind::car) return leg_of(*rule.kind);
  if (rule.topic == Topic::blocked_check)
    return say({"{0}'s blocked check", "{0}被堵时的将军判定"}, word_for(*rule.kind));
  if (rule.topic == Topic::state) name = say({"square", "位置"});
  if (rule.topic == Topic::naming) name = say({"name", "名称"});
  if (rule.topic == Topic::capture || rule.topic == Topic::no_capture) name = say({"captures", "吃子"});
  return say({"{0}'s {1}", "{0}的{1}"}, word_for(*rule.kind), name);
}

std::string title(const Identity& identity) {
  constexpr Phrase then{"{0}: {1}", "{0}：{1}"};
  std::string text(name_of(identity.symptom));
  if (identity.field != Field::none) text = say({"{0} ({1})", "{0}（{1}）"}, text, name_of(identity.field));
  if (!identity.name.empty()) text = say(then, text, identity.name);
  if (!identity.after.empty()) text += say({" after {0}", "，发生在 {0} 之后"}, identity.after);
  if (identity.site.is_an_array()) {
    if (identity.symptom == Symptom::crash)
      text += say({", indexing {0} out of bounds", "，数组 {0} 下标越界"}, identity.site.place);
  } else if (!identity.site.place.empty() && !identity.name.english().ends_with(identity.site.place)) {
    text += say({" at {0}", "，位于 {0}"}, identity.site.place);
  }
  const std::string rule = identity.suspects.empty() ? "" : name_of(identity.suspects.front());
  return rule.empty() || rule == name_of(identity.field) ? text : say(then, text, rule);
}

std::string subject_of(const Failure& failure) {
  if (failure.variant == Variant::usual || failure.subject.empty()) return failure.subject;
  if (failure.variant == Variant::valgrind)
    return say({"{0}, under Valgrind", "{0}，在 Valgrind 下运行"}, failure.subject);
  if (failure.variant == Variant::sanitized)
    return say({"{0}, built with sanitizers", "{0}，编译时开启了运行时检查"}, failure.subject);
  if (failure.variant == Variant::zeroed)
    return say({"{0}, with zeros in memory that was never set", "{0}，未初始化的内存填零"}, failure.subject);
  if (failure.variant == Variant::threads)
    return say({"{0}, built with ThreadSanitizer", "{0}，编译时开启了 ThreadSanitizer"}, failure.subject);
  return say({"{0}, built with -O0", "{0}，用 -O0 编译"}, failure.subject);
}

std::string stack_lines(const std::vector<Frame>& stack) {
  constexpr std::size_t longest_name = 100;
  constexpr std::size_t most_shown = 12;
  std::string lines;
  std::size_t count = 0;
  for (const Frame& frame : stack) {
    if (!frame.own || ++count > most_shown) continue;
    const std::string name = printable(frame.function, longest_name);
    lines += (name.empty() ? "" : name + "  ") + frame.place + '\n';
  }
  if (count > most_shown) lines += say({"({0} more)\n", "（还有 {0} 层）\n"}, count - most_shown);
  return lines;
}

char letter_of(const TestMark& test) {
  if (!test.symptom) return '-';
  switch (*test.symptom) {
    case Symptom::none:
      return '.';
    case Symptom::timeout:
      return 'T';
    case Symptom::memory:
      return 'M';
    case Symptom::process_limit:
      return 'P';
    case Symptom::disk_limit:
      return 'D';
    default:
      return is_a_crash(*test.symptom) ? 'C' : 'W';
  }
}

std::string marks_legend() {
  return say(
      {". passed, W wrong output, C crash, T timeout, M memory limit, P process limit, D disk limit, - not "
       "run",
       ". 通过，W 输出错误，C 崩溃，T 超时，M 内存超限，P 进程数超限，D 磁盘用量超限，- 未运行"});
}

std::string counted(std::uint64_t count, Noun noun) {
  const std::string_view word = pick(noun, {{"game", "局"},
                                            {"check", "种将军情形"},
                                            {"command", "条指令"},
                                            {"raw input", "个原始输入"},
                                            {"surrounding", "种阻挡情形"},
                                            {"sequence", "个着法序列"},
                                            {"move list", "份着法列表"},
                                            {"bug", "个错误"},
                                            {"result", "项结果"},
                                            {"request", "条请求"}});
  return fmt::format("{} {}{}", grouped(count), word, count == 1 || in_chinese() ? "" : "s");
}

std::string percent(std::size_t part, std::size_t whole) {
  return part == whole ? "100%" : fmt::format("{}.{}%", 100 * part / whole, 1000 * part / whole % 10);
}

}  // namespace duckchess
