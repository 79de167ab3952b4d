#include "diagnose/sentences.hpp"

#include <cctype>
#include <cstdlib>
#include <map>

#include "diagnose/direction_words.hpp"
#include "diagnose/leg_change.hpp"
#include "duckchess/text.hpp"
#include "games/rules/names.hpp"

namespace duckchess {
namespace {

bool is_a_direction(const Condition& condition) {
  return condition.fact == fact::step || condition.fact == fact::heading;
}

/// Edits that differ only in their direction, which one sentence tells.
using Alike = std::span<const RuleEdit>;

std::vector<Square> directions_of(Alike edits, std::size_t step_or_heading) {
  std::vector<Square> offsets;
  for (const RuleEdit& edit : edits) offsets.push_back(offset_coded(edit.value_of(step_or_heading).value()));
  return offsets;
}

std::string condition_words(const Condition& condition, Alike edits) {
  const Fact& fact = facts()[condition.fact];
  const int value = condition.least;
  switch (fact.type) {
    case Fact::Type::choice:
      return std::string(fact.words.at(value).text());
    case Fact::Type::kind:
      return say(fact.words[0], word_for(all_kinds.at(value)));
    case Fact::Type::square:
      return say(fact.words[0], offset_coded(value));
    case Fact::Type::number:
      if (condition.most == Condition::no_limit)
        return say(fact.words[0], say({"{0} or more", "{0} 或以上"}, value));
      return say(fact.words[0], value == condition.most
                                    ? Note(std::to_string(value))
                                    : Note({"{0} or less", "{0} 或以下"}, condition.most));
    default:
      return say(fact.words[0],
                 directions_words(directions_of(edits, condition.fact), condition.fact == fact::step));
  }
}

Phrase departure_words(const RuleEdit& edit) {
  const auto of_moves = [&](Phrase moves, Phrase check) { return edit.of_moves ? moves : check; };
  if (edit.field == Field::moved)
    return {"{0} is given the wrong name when it moves", "{0}移动时名称输出有误"};
  if (edit.field == Field::captured) return {"what {0} takes is reported wrongly", "{0}吃掉的棋子输出有误"};
  if (edit.field == Field::check && edit.waived != 0)
    return {"check is reported when {0} takes a captain, which ends the game",
            "{0}吃掉王、结束对局时，仍然报告将军"};
  if (edit.field == Field::check)
    return edit.said ? Phrase{"check is always reported after {0} moves", "{0}走棋之后总是报告将军"}
                     : Phrase{"check is never reported after {0} moves", "{0}走棋之后从不报告将军"};
  if (edit.field == Field::over)
    return edit.said ? Phrase{"a move by {0} is said to end the game", "{0}走棋被当成了对局结束"}
                     : Phrase{"the game is not said to be over after {0} takes a captain",
                              "{0}吃掉王时没有报告对局结束"};
  switch (edit.waived) {
    case objection::blocked:
      return of_moves({"{0} may move though it is blocked", "{0}被堵住时仍被判为能走"},
                      {"{0} gives check though it is blocked", "{0}被堵住时仍被判为将军"});
    case objection::out_of_reach:
      return of_moves({"{0} may make a move that the rules do not give it", "{0}多了不该有的走法"},
                      {"{0} gives check by a move that the rules do not give it", "{0}用它没有的走法将军"});
    case objection::own_piece:
      return of_moves({"{0} may take its own side's piece", "{0}能吃己方的棋子"},
                      {"{0} checks its own captain", "{0}会将己方的王的军"});
    case objection::wrong_side:
      return {"{0} may move out of turn", "没轮到的时候，{0}也能走"};
    case objection::no_movement:
      return {"{0} may move to the square that it stands on", "{0}能原地不动地走一步"};
    case objection::game_over:
      return of_moves({"{0} may move after the end", "对局结束之后，{0}仍然能走"},
                      {"{0} gives check after a captain has been taken", "王被吃掉之后，{0}仍然将军"});
    default:
      return of_moves({"{0} cannot move", "{0}不能走"}, {"{0} gives no check", "{0}不会将军"});
  }
}

/// The real steps that land on the edit's own by running round the edge of an array, by its width.
std::map<int, Square> wrapped_steps(const RuleEdit& edit) {
  std::map<int, Square> steps;
  if (edit.waived != objection::out_of_reach) return steps;
  for (const Route& route : geometry().near_routes()) {
    const Step& step = geometry().near_steps()[route.step];
    const std::optional<int> width = width_wrapped_by(step.flaw);
    if (route.kind == edit.kind() && route.kind != Kind::car && width &&
        Question{nullptr, route.from, route.to}.step() == edit.step())
      steps[*width] = {step.x, step.y};
  }
  return steps;
}

/// A program has one array. Gives its width if just one accounts for every step too many, and else 0.
int width_wrapped_round(const Edits& edits) {
  std::vector<int> widths{columns, columns + 1, columns + 2};
  for (const RuleEdit& edit : edits.rules) {
    if (edit.waived == objection::out_of_reach)
      std::erase_if(widths, [steps = wrapped_steps(edit)](int width) { return !steps.contains(width); });
  }
  return widths.size() == 1 ? widths[0] : 0;
}

std::string subject_words(const RuleEdit& edit, const std::string& article = "a ") {
  const std::optional<Kind> kind = edit.kind();
  std::string piece = kind ? word_for(*kind) : say({"piece", "棋子"});
  if (const std::optional<int> side = edit.value_of(fact::side))
    piece = say({"{0} {1}", "{0}的{1}"}, word_for(all_sides.at(*side)), piece);
  return in_chinese() ? piece : (kind ? "the " : article) + piece;
}

std::string with_scope(const RuleEdit& edit, std::string text) {
  if (edit.edge_blocks)
    text = say({"{0} (off the board counts as occupied)", "{0}（棋盘之外也算被堵）"}, text);
  return edit.of_moves && edit.of_check
             ? say({"{0}; the test for check has the same mistake", "{0}，判断将军时也一样"}, text)
             : text;
}

bool changes_legs(const RuleEdit& edit) {
  return edit.waived == objection::blocked && !edit.tested.empty() && !edit.second_way;
}

bool differ_only_in_direction(RuleEdit a, RuleEdit b, int width) {
  if (wrapped_steps(a).contains(width) || wrapped_steps(b).contains(width)) return false;
  if (changes_legs(a) || changes_legs(b)) {
    const std::optional<LegChange> along = LegChange(a).along_the_move();
    if (!along || along != LegChange(b).along_the_move()) return false;
    b.tested = a.tested;
  }
  for (RuleEdit* const edit : {&a, &b}) {
    for (Condition& condition : edit->conditions) {
      if (is_a_direction(condition)) condition = {condition.fact, 0};
    }
  }
  return a == b && std::ranges::count_if(a.conditions, is_a_direction) == 1;
}

std::string legs_sentence(Alike edits) {
  constexpr std::size_t every_direction = 8;
  const RuleEdit& edit = edits.front();
  const bool is_along = edits.size() > 1;
  const LegChange change = is_along ? LegChange(edit).along_the_move().value() : LegChange(edit);
  const auto words = is_along ? squares_along_words : squares_words;
  Phrase how{"{0} tests {1} instead of its leg, {2}", "{0}检查的是{1}，而它的腿在{2}"};
  if (change.legs.size() > 1)
    how = {"{0} tests {1} instead of its legs, {2}", "{0}检查的是{1}，而它的腿在{2}"};
  if (change.tested.empty()) how = {"{0} does not test its leg, {2}{1}", "{0}没有检查它的腿，即{2}{1}"};
  if (change.legs.empty()) how = {"{0} is also blocked by {1}{2}", "{0}还会被{1}{2}堵住"};
  const std::string text = say(how, subject_words(edit), words(change.tested), words(change.legs));
  if (edits.size() == every_direction)
    return edit.of_moves ? text : say({"for check, {0}", "判断将军时，{0}"}, text);

  std::string way =
      is_along ? directions_words(directions_of(edits, fact::step), true) : offset_words(change.step);
  if (std::ranges::any_of(edit.tested, &Relative::is_mixed_up))
    way = say({"{0} from (x,y)", "从 (x,y) {0}"}, way);
  return say(edit.of_moves ? Phrase{"going {0}, {1}", "{0} 走棋时，{1}"}
                           : Phrase{"giving check {0}, {1}", "{0} 将军时，{1}"},
             way, text);
}

/// It has no capital and no full stop. `width` is that of the array which the program's steps wrap round, or
/// 0.
std::string sentence_of(Alike edits, int width) {
  const RuleEdit& edit = edits.front();
  if (changes_legs(edit)) return with_scope(edit, legs_sentence(edits));

  std::string text = say(departure_words(edit), subject_words(edit));
  std::string conditions;
  for (const Condition& condition : edit.conditions) {
    if (condition.fact > fact::side) conditions = both(conditions, condition_words(condition, edits));
  }
  if (!conditions.empty())
    text = say({"{0} when {1}", "如果{1}，那么{0}"}, text, conditions);
  else if (edit.effect == RuleEdit::Effect::refuses && edit.of_moves && !edit.kind())
    text = say({"{0} can move", "{0}都不能走"}, subject_words(edit, "no "));
  if (const auto steps = wrapped_steps(edit); steps.contains(width))
    text += say({", which is where {0} lands if it wraps round the edge of an array {1} wide",
                 "；这正是{0} 绕过宽度为 {1} 的数组边缘后的落点"},
                offset_words(steps.at(width)), width);
  if (!edit.tested.empty())
    text =
        say({"{0}, unless a piece is on {1}", "{0}，除非{1}有棋子"}, text, squares_words({edit.tested[0]}));
  if (edit.tested.size() > 1)
    text = say({"{0} or {1}", "{0}，或者{1}有棋子"}, text, squares_words({edit.tested[1]}));
  return with_scope(edit, text);
}

std::vector<std::string> state_sentences(const Edits& edits) {
  const Position usual = start_of({});
  std::vector<std::string> sentences;
  std::vector<StartEdit> left = edits.start;
  for (const StartEdit& edit : edits.start) {
    const auto home = std::ranges::find_if(left, [&](const StartEdit& other) {
      return !other.piece && edit.piece && usual[other.square] == edit.piece && !usual[edit.square];
    });
    if (home == left.end()) continue;
    sentences.push_back(
        say({"the starting board has the {0} on {1}, not {2}", "开局时{0}被放在了 {1}，应当在 {2}"},
            word_for(edit.piece), edit.square, home->square));
    left.erase(home);
    std::erase(left, edit);
  }
  for (const StartEdit& edit : left)
    sentences.push_back(
        say({"the starting board has {0} on {1}, where it should have {2}", "开局时 {1} 上是{0}，应当是{2}"},
            a_piece(edit.piece), edit.square, a_piece(usual[edit.square])));
  // A start may be wrong on every square. No other sentence is left out.
  constexpr std::size_t most_about_the_start = 4;
  if (sentences.size() > most_about_the_start) {
    const std::size_t left_out = sentences.size() - (most_about_the_start - 1);
    sentences.resize(most_about_the_start - 1);
    sentences.push_back(say({"there are {0} more such differences", "类似的差异还有 {0} 处"}, left_out));
  }
  for (const StateEdit edit : edits.state)
    sentences.emplace_back(pick(
        edit,
        {{"the coordinates are swapped: x is the row, and y is the column", "坐标写反了：x 是行，y 是列"},
         {"blue moves first", "蓝方先走"},
         {"a move does not pass the turn", "走棋之后没有交换行棋方"},
         {"an invalid command passes the turn", "不合法的指令也交换了行棋方"},
         {"a piece that moves also stays on the square that it left", "棋子走后仍然留在原来的位置上"},
         {"a piece that moves never arrives on its target", "棋子走后没有出现在终点上"},
         {"check is looked for where the red captain began, even after it has moved",
          "红王走动之后，仍按它开局的位置判断将军"},
         {"check is looked for where the blue captain began, even after it has moved",
          "蓝王走动之后，仍按它开局的位置判断将军"}}));
  return sentences;
}

}  // namespace

std::string mistake_words(Edits edits) {
  std::vector<std::string> sentences = state_sentences(edits);
  const int width = width_wrapped_round(edits);
  for (std::vector<RuleEdit>& left = edits.rules; !left.empty();) {
    const auto is_alike = [&](const RuleEdit& each) {
      return differ_only_in_direction(left.front(), each, width);
    };
    const auto others = std::stable_partition(left.begin() + 1, left.end(), is_alike);
    sentences.push_back(sentence_of({left.begin(), others}, width));
    left.erase(left.begin(), others);
  }
  std::string text;
  for (std::string& sentence : sentences) {
    sentence[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(sentence[0])));
    text += say({"{0}{1}.", "{0}{1}。"}, text.empty() ? "" : "\n", sentence);
  }
  return text;
}

}  // namespace duckchess
