#include "causes.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "duckchess/text.hpp"
#include "rules/board.hpp"
#include "words.hpp"

namespace duckchess {
namespace {

using Compare = Condition::Compare;

constexpr Phrase likewise_for_check{"{0}, and likewise for check", "{0}，判断将军时也一样"};

std::string offset_text(Square offset) {
  const auto part = [](int number) { return number == 0 ? "0" : fmt::format("{:+}", number); };
  return fmt::format("({},{})", part(offset.x), part(offset.y));
}

struct FactWording {
  Phrase plain;  ///< For a number, or for a fact that is false.
  Phrase when_true{"", ""};
};

/// {0} is what is said of the number, and {1} the condition's square.
// NOLINTNEXTLINE(readability-function-size): it is a table.
FactWording fact_wording(Fact fact) {
  using enum Fact;
  switch (fact) {
    case kind:
      return {{"the piece {0}", "棋子{0}"}};
    case side:
      return {{"the piece is red", "棋子属于红方"}, {"the piece is blue", "棋子属于蓝方"}};
    case offset:
      return {{"it does not go {1}", "它不是走 {1}"}, {"it goes {1}", "它走 {1}"}};
    case shape:
      return {{"it does not go {1} or a mirror image of that", "它不是走 {1} 或其镜像"},
              {"it goes {1} or a mirror image of that", "它走 {1} 或其镜像"}};
    case heading:
      return {{"it does not head {1}", "它不朝 {1} 方向走"}, {"it heads {1}", "它朝 {1} 方向走"}};
    case row_sign:
      return {{"the sign of its change of row {0}", "行的变化的符号{0}"}};
    case column_sign:
      return {{"the sign of its change of column {0}", "列的变化的符号{0}"}};
    case rows_gone:
      return {{"the number of rows that it goes {0}", "它跨过的行数{0}"}};
    case columns_gone:
      return {{"the number of columns that it goes {0}", "它跨过的列数{0}"}};
    case distance:
      return {{"the distance {0}", "距离{0}"}};
    case forwards:
      return {{"the sign of its advance towards the enemy {0}", "它朝敌方前进量的符号{0}"}};
    case wraps:
      return {{"", ""},
              {"a real step wraps round the edge to the target, as in an array {2} wide",
               "某个正常走法绕过宽度为 {2} 的数组边缘而到达终点"}};
    case from_row:
      return {{"its row {0}", "它的行号{0}"}};
    case from_column:
      return {{"its column {0}", "它的列号{0}"}};
    case to_row:
      return {{"the target's row {0}", "终点的行号{0}"}};
    case to_column:
      return {{"the target's column {0}", "终点的列号{0}"}};
    case to_rank:
      return {{"the target's row, counted from its own side, {0}", "从己方数起，终点的行号{0}"}};
    case target_occupied:
      return {{"the target is empty", "终点是空位"}, {"the target is occupied", "终点有棋子"}};
    case target_kind:
      return {{"the piece on the target {0}", "终点上的棋子{0}"}};
    case occupied:
      return {{"the square {1} from it is empty", "相对它 {1} 的位置是空位"},
              {"the square {1} from it is occupied", "相对它 {1} 的位置有棋子"}};
    case occupied_ahead:
      return {{"the square {1} from it, with the signs of its move, is empty",
               "按它的走向，相对它 {1} 的位置是空位"},
              {"the square {1} from it, with the signs of its move, is occupied",
               "按它的走向，相对它 {1} 的位置有棋子"}};
    case blocked_before_last:
      return {{"only the square next to the target is in the way", "只有紧挨终点的位置被堵"},
              {"a leg before the last is occupied", "最后一条腿之前的某条腿被堵"}};
    case blocked_after_first:
      return {{"only the square next to the piece is in the way", "只有紧挨棋子的位置被堵"},
              {"a leg after the first is occupied", "第一条腿之后的某条腿被堵"}};
    case blocked_by_enemy:
      return {{"only its own side is in the way", "挡路的只有己方棋子"},
              {"an enemy is in the way", "有敌方棋子挡路"}};
    case blocked_by_friend:
      return {{"only enemies are in the way", "挡路的只有敌方棋子"},
              {"its own side is in the way", "有己方棋子挡路"}};
    case blocker_kind:
      return {{"the piece in the way {0}", "挡路的棋子{0}"}};
    case line_clear:
      return {{"no clear row or column leads to the target", "没有畅通的直线通向终点"},
              {"a clear row or column leads to the target", "有畅通的直线通向终点"}};
    case exposes_captain:
      return {{"the move leaves its own captain safe", "走完后己方的王是安全的"},
              {"the move leaves its own captain attacked", "走完后己方的王会被攻击"}};
    case attackers:
      return {{"the number of attackers {0}", "将军的棋子数{0}"}};
    case piece_just_moved:
      return {{"it is not the piece that just moved", "它不是刚走过的棋子"},
              {"it has just moved", "它刚刚走过"}};
    case side_just_moved:
      return {{"the other side has just moved", "对方刚走过"}, {"its own side has just moved", "己方刚走过"}};
    case just_captured:
      return {{"the latest move captured nothing", "上一步没有吃子"},
              {"the latest move was a capture", "上一步吃了子"}};
    case check_stood:
      return {{"there was no check before", "此前没有将军"}, {"there was a check before", "此前已经将军"}};
    case after_invalid:
      return {{"the command before was valid", "上一条指令合法"},
              {"the command before was invalid", "上一条指令不合法"}};
    case target_was_left:
      return {{"no piece has left the target", "没有棋子离开过终点"},
              {"a piece has left the target", "曾有棋子离开过终点"}};
    case target_captain_moved:
      return {{"the captain has not moved", "王还没有走过"}, {"the captain has moved", "王已经走过"}};
    case invalid_commands:
      return {{"the number of invalid commands so far {0}", "至今不合法的指令数{0}"}};
    case command_number:
      return {{"the number of the command {0}", "指令的序号{0}"}};
    case commands_left:
      return {{"the number of commands still to come {0}", "剩下的指令数{0}"}};
    case moves_made:
      return {{"the number of moves made {0}", "已走的步数{0}"}};
    case captures:
      return {{"the number of captures {0}", "吃子的次数{0}"}};
    case red_losses:
      return {{"the number of pieces that red has lost {0}", "红方损失的棋子数{0}"}};
    case blue_losses:
      return {{"the number of pieces that blue has lost {0}", "蓝方损失的棋子数{0}"}};
  }
  return {{"", ""}};
}

std::string condition_text(const Condition& condition) {
  const Fact fact = condition.fact;
  const FactWording wording = fact_wording(fact);
  const bool of_kind = fact == Fact::kind || fact == Fact::target_kind || fact == Fact::blocker_kind;
  const std::string value = of_kind ? say({"the {0}", "一枚{0}"}, word_for(all_kinds.at(condition.value)))
                                    : say({"{0}", " {0} "}, condition.value);
  const std::string compared =
      fmt::format(fmt::runtime(pick(condition.compare, {{"is {0}", "是{0}"},
                                                        {"is not {0}", "不是{0}"},
                                                        {"is {0} or more", "至少是{0}"},
                                                        {"is {0} or less", "至多是{0}"}})),
                  value);
  const bool is_true = !wording.when_true.english.empty() && condition.value == 1;
  return say(is_true ? wording.when_true : wording.plain, compared, offset_text(condition.at),
             condition.at.y);
}

std::string conditions_text(const std::vector<Condition>& conditions) {
  std::string text;
  for (const Condition& condition : conditions) {
    std::string part = condition_text(condition);
    if (part.ends_with(' ')) part.pop_back();
    text = text.empty() ? part : say({"{0} and {1}", "{0}，且{1}"}, text, part);
  }
  return text;
}

Phrase departure_wording(const RuleEdit& edit) {
  using namespace objection;
  const bool check = edit.effect == Effect::imagines_check;
  switch (edit.effect) {
    case Effect::refuses_move:
      return Phrase{"{0} cannot move", "{0}不能走"};
    case Effect::misses_check:
      return Phrase{"{0} gives no check", "{0}不会将军"};
    case Effect::misnames_mover:
      return Phrase{"{0} is given the wrong name when it moves", "{0}移动时名称输出有误"};
    case Effect::misnames_captured:
      return Phrase{"what {0} captures is named wrongly", "{0}吃掉的棋子名称输出有误"};
    case Effect::ends_game:
      return Phrase{"a move by {0} is said to end the game", "{0}走棋被当成了对局结束"};
    case Effect::plays_on:
      return Phrase{"the game is not said to be over when {0} takes a captain",
                    "{0}吃掉王时没有报告对局结束"};
    default:
      break;
  }
  if ((edit.waived & game_over) != 0)
    return check ? Phrase{"{0} gives check after a captain has been taken", "王被吃掉之后，{0}仍然将军"}
                 : Phrase{"{0} may move after the end", "对局结束之后，{0}仍然能走"};
  if ((edit.waived & wrong_side) != 0) return Phrase{"{0} may move out of turn", "没轮到的时候，{0}也能走"};
  if ((edit.waived & no_movement) != 0)
    return Phrase{"{0} may move to the square that it stands on", "{0}能原地不动地走一步"};
  if ((edit.waived & own_piece) != 0)
    return check ? Phrase{"{0} checks its own captain", "{0}会将己方的王的军"}
                 : Phrase{"{0} may take its own side's piece", "{0}能吃己方的棋子"};
  if ((edit.waived & out_of_reach) != 0)
    return check ? Phrase{"{0} gives check with a step that it does not have", "{0}用它没有的走法将军"}
                 : Phrase{"{0} has a step that it should not have", "{0}多了一种不该有的走法"};
  return check ? Phrase{"{0} gives check though it is blocked", "{0}被堵住时仍被判为将军"}
               : Phrase{"{0} may move though it is blocked", "{0}被堵住时仍被判为能走"};
}

/// Takes the first condition on this fact out of the edit.
std::optional<Condition> take(RuleEdit& edit, Fact fact) {
  const auto found = std::ranges::find_if(edit.conditions, [&](const Condition& each) {
    return each.fact == fact && each.compare == Compare::is &&
           (fact == Fact::kind || fact == Fact::side || each.value == 1);
  });
  if (found == edit.conditions.end()) return std::nullopt;
  const Condition taken = *found;
  edit.conditions.erase(found);
  return taken;
}

/// The real step that lands on this offset by running round the edge of an array, and that array's width.
std::optional<std::pair<Square, int>> wrapped_step(Kind kind, Square offset) {
  for (const Route& route : geometry().near_routes()) {
    const Step& step = geometry().near_steps()[route.step];
    if (route.kind == kind && step.flaw >= Flaw::wraps_9 &&
        Square(route.to.x - route.from.x, route.to.y - route.from.y) == offset)
      return std::pair(Square(step.x, step.y),
                       columns + static_cast<int>(step.flaw) - static_cast<int>(Flaw::wraps_9));
  }
  return std::nullopt;
}

std::string edit_text(RuleEdit edit, bool also_in_check) {
  const std::optional<Condition> kind = take(edit, Fact::kind);
  const std::optional<Condition> side = take(edit, Fact::side);
  std::string piece = kind ? word_for(all_kinds.at(kind->value)) : say({"piece", "棋子"});
  if (side) piece = say({"{0} {1}", "{0}的{1}"}, word_for(all_sides.at(side->value)), piece);
  if (!in_chinese()) piece = (kind ? "the " : "a ") + piece;
  std::string text = say(departure_wording(edit), piece);
  if (!edit.conditions.empty())
    text = say({"{0} when {1}", "如果{1}，那么{0}"}, text, conditions_text(edit.conditions));

  const std::optional<Condition> step = take(edit, Fact::offset);
  if (const auto wrap = kind && step && edit.waived == objection::out_of_reach
                            ? wrapped_step(all_kinds.at(kind->value), step->at)
                            : std::nullopt)
    text = say({"{0}, which is where {1} lands if it wraps round the edge of an array {2} wide",
                "{0}；这正是走法 {1} 绕过宽度为 {2} 的数组边缘后的落点"},
               text, offset_text(wrap->first), wrap->second);
  return also_in_check ? say(likewise_for_check, text) : text;
}

/// The two commonest pairs of edits have plainer words than their parts.
std::optional<std::string> pair_text(RuleEdit lost, RuleEdit gained) {
  const std::optional<Kind> kind = lost.kind();
  const std::optional<Condition> step = take(lost, Fact::offset);
  const std::optional<Condition> other_step = take(gained, Fact::offset);
  if (!kind || kind != gained.kind() || !step || !other_step || lost.waived != 0 ||
      is_about_check(lost.effect) != is_about_check(gained.effect))
    return std::nullopt;
  const std::string verb = is_about_check(lost.effect) ? say({"checking", "将军"}) : say({"going", "走棋"});
  if (gained.waived == objection::out_of_reach && lost.conditions.size() == 1)
    return say({"instead of {0} {1}, the {2} has the step {3}", "{2}{0}时把走法 {1} 写成了 {3}"}, verb,
               offset_text(step->at), word_for(*kind), offset_text(other_step->at));

  std::optional<Condition> tested = take(lost, Fact::occupied);
  if (gained.waived != objection::blocked || step != other_step || !tested || lost.conditions.size() != 1)
    return std::nullopt;
  const Square from(step->at.x < 0 ? rows - 1 : 0, step->at.y < 0 ? columns - 1 : 0);
  const Route* const route = geometry().route(*kind, from, {from.x + step->at.x, from.y + step->at.y});
  const bool first = gained.find(Fact::blocked_after_first) != nullptr;
  if (route == nullptr || route->legs.empty() ||
      (!route->legs.single() && !first && gained.find(Fact::blocked_before_last) == nullptr))
    return std::nullopt;
  const Square leg = (first ? geometry().legs(*route).front() : geometry().legs(*route).back()).square;
  return say(
      {"{0} {1}, the {2} tests {3} instead of its {4} {5}", "{2}按 {1} {0}时，检查的是 {3}，而不是{4} {5}"},
      verb, offset_text(step->at), word_for(*kind), offset_text(tested->at), leg_of(*kind),
      offset_text({leg.x - from.x, leg.y - from.y}));
}

std::vector<std::string> rules_text(std::vector<RuleEdit> edits) {
  const auto take_twin = [&](const RuleEdit& edit) { return std::erase(edits, twin_for_check(edit)) > 0; };
  std::ranges::stable_sort(edits, {}, &RuleEdit::effect);
  std::vector<std::string> sentences;
  while (!edits.empty()) {
    const RuleEdit edit = edits.front();
    edits.erase(edits.begin());
    const auto partner = std::ranges::find_if(
        edits, [&](const RuleEdit& other) { return pair_text(edit, other).has_value(); });
    if (partner == edits.end()) {
      sentences.push_back(edit_text(edit, take_twin(edit)));
      continue;
    }
    const RuleEdit other = std::move(*partner);
    edits.erase(partner);
    const bool first_twin = take_twin(edit);
    const std::string text = pair_text(edit, other).value_or("");
    sentences.push_back(take_twin(other) || first_twin ? say(likewise_for_check, text) : text);
  }
  return sentences;
}

std::vector<std::string> start_text(std::vector<StartEdit> edits) {
  const Position usual = start_of({});

  std::ranges::stable_sort(edits, {}, [](const StartEdit& edit) { return !edit.piece; });
  std::vector<std::string> sentences;
  while (!edits.empty()) {
    const StartEdit edit = edits.front();
    edits.erase(edits.begin());
    const auto home = std::ranges::find_if(edits, [&](const StartEdit& other) {
      return !other.piece && usual[other.square] == edit.piece && !usual[edit.square];
    });
    if (home == edits.end()) {
      sentences.push_back(say(
          {"the starting board has {0} on {1}, where it should have {2}", "开局时 {1} 上是{0}，应当是{2}"},
          a_piece(edit.piece), to_string(edit.square), a_piece(usual[edit.square])));
    } else {
      sentences.push_back(
          say({"the starting board has the {0} on {1}, not {2}", "开局时{0}被放在了 {1}，应当在 {2}"},
              word_for(edit.piece), to_string(edit.square), to_string(home->square)));
      edits.erase(home);
    }
  }
  return sentences;
}

std::string_view state_text(StateEdit edit) {
  return pick(edit,
              {{"x and y are swapped: x is the row, and y is the column", "坐标写反了：x 是行，y 是列"},
               {"blue moves first", "蓝方先走"},
               {"a move does not pass the turn", "走棋之后没有交换行棋方"},
               {"an invalid command passes the turn", "不合法的指令也交换了行棋方"},
               {"a piece that moves also stays on the square that it left", "棋子走后仍然留在原来的位置上"},
               {"a piece that moves never arrives on its target", "棋子走后没有出现在终点上"},
               {"check is looked for where the red captain began, even after it has moved",
                "红王走动之后，仍按它开局的位置判断将军"},
               {"check is looked for where the blue captain began, even after it has moved",
                "蓝王走动之后，仍按它开局的位置判断将军"}});
}

}  // namespace

std::string mistake_text(const Cause& cause) {
  constexpr std::size_t most_sentences = 4;
  std::vector<std::string> sentences = start_text(cause.edits.start);
  for (const StateEdit edit : cause.edits.state) sentences.emplace_back(state_text(edit));
  std::ranges::copy(rules_text(cause.edits.rules), std::back_inserter(sentences));
  if (sentences.size() > most_sentences) {
    const std::size_t more = sentences.size() - (most_sentences - 1);
    sentences.resize(most_sentences);
    sentences.back() = say({"there are {0} more such differences", "类似的差异还有 {0} 处"}, more);
  }
  if (!cause.in_common.empty())
    sentences.push_back(
        say({"in every wrong answer that was examined, {0}", "在检查过的每一个错误答案里，{0}"},
            conditions_text(cause.in_common)));
  if (sentences.empty() && cause.culprit)
    sentences.push_back(
        say({"the wrong answers that were examined involve the {0}", "检查过的错误答案都与{0}有关"},
            word_for(*cause.culprit)));
  std::string text;
  for (std::string& sentence : sentences) {
    if (sentence[0] >= 'a' && sentence[0] <= 'z' && !sentence.starts_with("x "))
      sentence[0] = static_cast<char>(sentence[0] - 'a' + 'A');
    text += say({"{0}{1}.", "{0}{1}。"}, text.empty() ? "" : "\n", sentence);
  }
  return text;
}

std::string evidence_text(const Cause& cause) {
  if (cause.edits.empty())
    return cause.unpredicted == 0
               ? ""
               : say({"No edit to the rules was found that predicts these answers.", "未能推断出具体错因。"});
  std::string text = say(
      {"This predicts {0} of the wrong answers that were examined", "这个错因能解释已发现的 {0} 处错误输出"},
      grouped(cause.predicted));
  if (cause.new_predictions > 0)
    text += say({", and was right {0} times of {1} in new games planned to refute it",
                 "；另外构造对局验证了 {1} 次，吻合 {0} 次"},
                grouped(cause.new_predictions_met), grouped(cause.new_predictions));
  text += say({".", "。"});
  if (cause.unpredicted > 0)
    text += say({"\nWrong answers that seem related, but that it does not predict: {0}.",
                 "\n另有 {0} 个错误答案看似相关，但它解释不了。"},
                grouped(cause.unpredicted));
  return text;
}

}  // namespace duckchess
