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

std::string offset_text(Square offset) {
  const auto part = [](int number) { return number == 0 ? "0" : fmt::format("{:+}", number); };
  return fmt::format("({},{})", part(offset.x), part(offset.y));
}

/// For a fact that is true or false: its words when it is false, and when it is true. For a number, both are
/// the same. {0} is the number or its name, and {1} the condition's square.
// NOLINTNEXTLINE(readability-function-size): it is a table.
std::array<std::string_view, 2> fact_wording(Fact fact) {
  using enum Fact;
  switch (fact) {
    case kind:
      return {"the piece is {0}"};
    case side:
      return {"the piece is red", "the piece is blue"};
    case offset:
      return {"it does not go {1}", "it goes {1}"};
    case shape:
      return {"it does not go {1} or a mirror image of that", "it goes {1} or a mirror image of that"};
    case heading:
      return {"it does not head {1}", "it heads {1}"};
    case row_sign:
      return {"the sign of its change of row is {0}"};
    case column_sign:
      return {"the sign of its change of column is {0}"};
    case rows_gone:
      return {"the number of rows that it goes is {0}"};
    case columns_gone:
      return {"the number of columns that it goes is {0}"};
    case distance:
      return {"the distance is {0}"};
    case forwards:
      return {"the sign of its advance towards the enemy is {0}"};
    case wraps:
      return {"", "a real step wraps round the edge to the target, as in an array {2} wide"};
    case from_row:
      return {"its row is {0}"};
    case from_column:
      return {"its column is {0}"};
    case to_row:
      return {"the target's row is {0}"};
    case to_column:
      return {"the target's column is {0}"};
    case to_rank:
      return {"the target's row, counted from its own side, is {0}"};
    case target_occupied:
      return {"the target is empty", "the target is occupied"};
    case target_kind:
      return {"the piece on the target is {0}"};
    case occupied:
      return {"the square {1} from it is empty", "the square {1} from it is occupied"};
    case occupied_ahead:
      return {"the square {1} from it, with the signs of its move, is empty",
              "the square {1} from it, with the signs of its move, is occupied"};
    case blocked_before_last:
      return {"only the square next to the target is in the way", "a leg before the last is occupied"};
    case blocked_after_first:
      return {"only the square next to the piece is in the way", "a leg after the first is occupied"};
    case blocked_by_enemy:
      return {"only its own side is in the way", "an enemy is in the way"};
    case blocked_by_friend:
      return {"only enemies are in the way", "its own side is in the way"};
    case blocker_kind:
      return {"the piece in the way is {0}"};
    case line_clear:
      return {"no clear row or column leads to the target", "a clear row or column leads to the target"};
    case exposes_captain:
      return {"the move leaves its own captain safe", "the move leaves its own captain attacked"};
    case attackers:
      return {"the number of attackers is {0}"};
    case piece_just_moved:
      return {"it is not the piece that just moved", "it has just moved"};
    case side_just_moved:
      return {"the other side has just moved", "its own side has just moved"};
    case just_captured:
      return {"the latest move captured nothing", "the latest move was a capture"};
    case check_stood:
      return {"there was no check before", "there was a check before"};
    case after_invalid:
      return {"the command before was valid", "the command before was invalid"};
    case target_was_left:
      return {"no piece has left the target", "a piece has left the target"};
    case target_captain_moved:
      return {"the captain has not moved", "the captain has moved"};
    case invalid_commands:
      return {"the number of invalid commands so far is {0}"};
    case command_number:
      return {"the number of the command is {0}"};
    case commands_left:
      return {"the number of commands still to come is {0}"};
    case moves_made:
      return {"the number of moves made is {0}"};
    case captures:
      return {"the number of captures is {0}"};
    case red_losses:
      return {"the number of pieces that red has lost is {0}"};
    case blue_losses:
      return {"the number of pieces that blue has lost is {0}"};
  }
  return {};
}

std::string condition_text(const Condition& condition) {
  constexpr std::array<std::string_view, 4> comparisons{"{}", "not {}", "{} or more", "{} or less"};
  const Fact fact = condition.fact;
  const std::array<std::string_view, 2> wording = fact_wording(fact);
  const bool of_kind = fact == Fact::kind || fact == Fact::target_kind || fact == Fact::blocker_kind;
  const std::string value = of_kind ? fmt::format("the {}", to_string(all_kinds.at(condition.value)))
                                    : std::to_string(condition.value);
  const std::string compared =
      fmt::format(fmt::runtime(comparisons.at(static_cast<std::size_t>(condition.compare))), value);
  return fmt::format(fmt::runtime(wording.at(wording[1].empty() ? 0 : condition.value)), compared,
                     offset_text(condition.at), condition.at.y);
}

std::string conditions_text(const std::vector<Condition>& conditions) {
  std::vector<std::string> parts(conditions.size());
  std::ranges::transform(conditions, parts.begin(), condition_text);
  return fmt::format("{}", fmt::join(parts, " and "));
}

std::string_view departure_wording(const RuleEdit& edit) {
  using namespace objection;
  const bool check = edit.effect == Effect::imagines_check;
  switch (edit.effect) {
    case Effect::refuses_move:
      return "{} cannot move";
    case Effect::misses_check:
      return "{} gives no check";
    case Effect::misnames_mover:
      return "{} is given the wrong name when it moves";
    case Effect::misnames_captured:
      return "what {} captures is named wrongly";
    case Effect::ends_game:
      return "a move by {} is said to end the game";
    case Effect::plays_on:
      return "the game is not said to be over when {} takes a captain";
    default:
      break;
  }
  if ((edit.waived & game_over) != 0)
    return check ? "{} gives check after a captain has been taken" : "{} may move after the end";
  if ((edit.waived & wrong_side) != 0) return "{} may move out of turn";
  if ((edit.waived & no_movement) != 0) return "{} may move to the square that it stands on";
  if ((edit.waived & own_piece) != 0)
    return check ? "{} checks its own captain" : "{} may take its own side's piece";
  if ((edit.waived & out_of_reach) != 0)
    return check ? "{} gives check with a step that it does not have"
                 : "{} has a step that it should not have";
  return check ? "{} gives check though it is blocked" : "{} may move though it is blocked";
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
  std::string piece = kind ? to_string(all_kinds.at(kind->value)) : "piece";
  if (side) piece = fmt::format("{} {}", to_string(all_sides.at(side->value)), piece);
  std::string text = fmt::format(fmt::runtime(departure_wording(edit)),
                                 fmt::format(fmt::runtime(kind ? "the {}" : "a {}"), piece));
  if (!edit.conditions.empty()) text = fmt::format("{} when {}", text, conditions_text(edit.conditions));
  const std::optional<Condition> step = take(edit, Fact::offset);
  if (const auto wrap = kind && step && edit.waived == objection::out_of_reach
                            ? wrapped_step(all_kinds.at(kind->value), step->at)
                            : std::nullopt)
    text = fmt::format("{}, which is where {} lands if it wraps round the edge of an array {} wide", text,
                       offset_text(wrap->first), wrap->second);
  return also_in_check ? fmt::format("{}, and likewise for check", text) : text;
}

/// The two commonest pairs of edits have plainer words than their parts.
std::optional<std::string> pair_text(RuleEdit lost, RuleEdit gained) {
  const std::optional<Kind> kind = lost.kind();
  const std::optional<Condition> step = take(lost, Fact::offset);
  const std::optional<Condition> other_step = take(gained, Fact::offset);
  if (!kind || kind != gained.kind() || !step || !other_step || lost.waived != 0 ||
      is_about_check(lost.effect) != is_about_check(gained.effect))
    return std::nullopt;
  const std::string_view verb = is_about_check(lost.effect) ? "checking" : "going";
  if (gained.waived == objection::out_of_reach && lost.conditions.size() == 1)
    return fmt::format("instead of {} {}, the {} has the step {}", verb, offset_text(step->at),
                       to_string(*kind), offset_text(other_step->at));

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
  return fmt::format("{} {}, the {} tests {} instead of its leg {}", verb, offset_text(step->at),
                     to_string(*kind), offset_text(tested->at),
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
    sentences.push_back(take_twin(other) || first_twin ? fmt::format("{}, and likewise for check", text)
                                                       : text);
  }
  return sentences;
}

std::vector<std::string> start_text(std::vector<StartEdit> edits) {
  const Position usual = start_of({});
  const auto content = [](Piece piece) { return piece ? fmt::format("a {}", to_string(piece)) : "nothing"; };
  std::ranges::stable_sort(edits, {}, [](const StartEdit& edit) { return !edit.piece; });
  std::vector<std::string> sentences;
  while (!edits.empty()) {
    const StartEdit edit = edits.front();
    edits.erase(edits.begin());
    const auto home = std::ranges::find_if(edits, [&](const StartEdit& other) {
      return !other.piece && usual[other.square] == edit.piece && !usual[edit.square];
    });
    if (home == edits.end()) {
      sentences.push_back(fmt::format("the starting board has {} on {}, where it should have {}",
                                      content(edit.piece), to_string(edit.square),
                                      content(usual[edit.square])));
    } else {
      sentences.push_back(fmt::format("the starting board has the {} on {}, not {}", to_string(edit.piece),
                                      to_string(edit.square), to_string(home->square)));
      edits.erase(home);
    }
  }
  return sentences;
}

std::string_view state_text(StateEdit edit) {
  constexpr std::array<std::string_view, 8> sentences{
      "x and y are swapped: x is the row, and y is the column",
      "blue moves first",
      "a move does not pass the turn",
      "an invalid command passes the turn",
      "a piece that moves also stays on the square that it left",
      "a piece that moves never arrives on its target",
      "check is looked for where the red captain began, even after it has moved",
      "check is looked for where the blue captain began, even after it has moved"};
  return sentences.at(static_cast<std::size_t>(edit));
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
    sentences.back() = fmt::format("there are {} more such differences", more);
  }
  if (!cause.in_common.empty())
    sentences.push_back(
        fmt::format("in every wrong answer that was examined, {}", conditions_text(cause.in_common)));
  if (sentences.empty() && cause.culprit)
    sentences.push_back(
        fmt::format("the wrong answers that were examined involve the {}", to_string(*cause.culprit)));
  std::string text;
  for (std::string& sentence : sentences) {
    if (sentence[0] >= 'a' && sentence[0] <= 'z' && !sentence.starts_with("x "))
      sentence[0] = static_cast<char>(sentence[0] - 'a' + 'A');
    text += fmt::format("{}{}.", text.empty() ? "" : "\n", sentence);
  }
  return text;
}

std::string evidence_text(const Cause& cause) {
  if (cause.edits.empty())
    return cause.unpredicted == 0 ? "" : "No edit to the rules was found that predicts these answers.";
  std::string text =
      fmt::format("This predicts {} of the wrong answers that were examined", grouped(cause.predicted));
  if (cause.new_predictions > 0)
    text += fmt::format(", and was right {} times of {} in new games planned to refute it",
                        grouped(cause.new_predictions_met), grouped(cause.new_predictions));
  text += '.';
  if (cause.unpredicted > 0)
    text += fmt::format("\nWrong answers that seem related, but that it does not predict: {}.",
                        grouped(cause.unpredicted));
  return text;
}

}  // namespace duckchess
