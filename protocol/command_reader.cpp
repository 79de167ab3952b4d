#include "command_reader.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <limits>

#include "duckchess/text.hpp"

namespace duckchess {
namespace {

constexpr std::size_t usual_line = 8;  // "2 0 5 2\n", which is also the least that a command can take.
constexpr std::size_t longest_quoted_word = 40;
constexpr std::uint64_t beyond_any_count = 1'000'000'000'000'000'000;

Note counted(std::uint64_t count, Phrase one, Phrase several) {
  return Note(count == 1 ? one : several, std::to_string(count));
}
Note commands_counted(std::uint64_t count) {
  return counted(count, {"{0} command", "{0} 条指令"}, {"{0} commands", "{0} 条指令"});
}

}  // namespace

std::span<const Command> CommandReader::feed(std::string_view bytes) {
  ready_.resize(std::max(ready_.size(), bytes.size() / usual_line + 2));
  ready_count_ = 0;
  while (!bytes.empty()) {
    const bool at_line_start = previous_ == '\n' && wide_.empty() && !after_control_z_;
    if (at_line_start && numbers_held_ == 0) bytes.remove_prefix(take_usual_lines(bytes));
    if (bytes.empty()) break;
    take_byte(bytes[0]);
    bytes.remove_prefix(1);
  }
  return {ready_.data(), ready_count_};
}

// The fast path. Read as one little-endian word, a usual line is four 16-bit lanes that each hold a digit and
// a separator. Taking away "0 0 0 0\n" leaves the four coordinates, laid out exactly as in a Command.
std::size_t CommandReader::take_usual_lines(std::string_view bytes) {
  if (std::endian::native != std::endian::little || present_ >= declared_) return 0;
  constexpr std::uint64_t zeros = 0x0A30'2030'2030'2030;
  constexpr std::uint64_t carries_above_nine = 0x0006'0006'0006'0006;
  constexpr std::uint64_t beyond_a_digit = 0xFFF0'FFF0'FFF0'FFF0;

  const std::size_t most = std::min<std::uint64_t>(bytes.size() / usual_line, declared_ - present_);
  Command* const out = ready_.data() + ready_count_;
  std::size_t lines = 0;
  for (; lines < most; ++lines) {
    std::uint64_t lanes = 0;
    std::memcpy(&lanes, bytes.data() + lines * usual_line, usual_line);
    lanes ^= zeros;
    if (((lanes | (lanes + carries_above_nine)) & beyond_a_digit) != 0) break;
    out[lines] = std::bit_cast<Command>(lanes);
  }
  ready_count_ += lines;
  present_ += lines;
  line_ += lines;
  return lines * usual_line;
}

void CommandReader::take_byte(char byte) {
  if (wide_.empty() && static_cast<unsigned char>(byte) < 0x80) return take(byte);
  wide_ += byte;
  const auto* const blank =
      std::ranges::find_if(wide_blanks, [&](std::string_view each) { return each.starts_with(wide_); });
  if (blank != wide_blanks.end() && *blank != wide_) return;
  if (blank != wide_blanks.end()) wide_ = " ";
  for (const char each : std::exchange(wide_, {})) take(each);
}

void CommandReader::take(char character) {
  const bool digit = character >= '0' && character <= '9';
  const bool line_end = character == '\n' || character == '\r';
  if (!digit && (line_end || character == control_z || is_blank(character))) {
    end_word();
    if (line_end && (character != '\n' || previous_ != '\r')) ++line_;
    after_control_z_ = after_control_z_ || character == control_z;
  } else {
    if (after_control_z_)
      fail(line_,
           Note({"there is text after a Ctrl-Z, which ends a file", "表示文件结束的 Ctrl-Z 之后还有内容"}));
    const bool sign = word_.text.empty() && (character == '-' || character == '+');
    if (digit) word_.magnitude = std::min(beyond_any_count, 10 * word_.magnitude + (character - '0'));
    word_.has_digit = word_.has_digit || digit;
    word_.has_other = word_.has_other || !(digit || sign);
    if (word_.text.size() <= longest_quoted_word) {
      word_.text += character;
    } else if (word_.has_other) {
      end_word();  // Fails now, rather than read an endless stream of junk.
    }
  }
  previous_ = character;
}

void CommandReader::end_word() {
  if (word_.text.empty()) return;
  if (word_.has_other || !word_.has_digit) {
    fail(line_,
         Note(count_line_ == 0 ? Phrase{"expected the count of commands, but \"{0}\" is not a whole number",
                                        "这里应当是指令条数，但“{0}”不是整数"}
                               : Phrase{"expected a coordinate, but \"{0}\" is not a whole number",
                                        "这里应当是坐标，但“{0}”不是整数"},
              printable(word_.text, longest_quoted_word)));
  }
  if (count_line_ == 0) {
    take_count();
  } else {
    constexpr std::uint64_t largest = std::numeric_limits<std::int16_t>::max();
    const auto magnitude = static_cast<int>(std::min(word_.magnitude, largest));
    numbers_[numbers_held_++] = word_.text[0] == '-' ? -magnitude : magnitude;
    if (numbers_held_ == numbers_.size()) {
      // Commands beyond the count are only counted, so that the message can give both numbers.
      if (present_++ < declared_)
        ready_[ready_count_++] = {{numbers_[0], numbers_[1]}, {numbers_[2], numbers_[3]}};
      numbers_held_ = 0;
    }
  }
  if (line_ == count_line_) ++numbers_on_count_line_;
  last_number_line_ = line_;
  word_ = {};
}

void CommandReader::take_count() {
  declared_text_ = printable(word_.text, longest_quoted_word);
  if (word_.text[0] == '-' && word_.magnitude != 0)
    fail(line_, Note({"the count of commands is negative: {0}", "指令条数是负数：{0}"}, declared_text_));
  declared_ = word_.magnitude;
  count_line_ = line_;
}

std::span<const Command> CommandReader::finish() {
  feed({});
  for (const char each : std::exchange(wide_, {})) take(each);
  end_word();
  if (count_line_ == 0)
    fail(1, Note({"the count line is missing: the input is empty", "缺少指令条数：输入是空的"}));
  if (numbers_on_count_line_ == 4 && numbers_held_ == 3) {
    fail(count_line_, Note({"the count line is missing: the input starts with a command, and holds {0}",
                            "缺少指令条数：输入直接以指令开头，共有 {0}"},
                           commands_counted(present_ + 1)));
  }

  if (numbers_held_ != 0) {
    fail(last_number_line_,
         Note({"the count is {0}, but the input holds {1} and {2} left over; a command is 4 numbers",
               "指令条数写的是 {0}，但输入里有 {1}，还剩下 {2}；每条指令是 4 个数"},
              declared_text_, commands_counted(present_),
              counted(numbers_held_, {"{0} number", "{0} 个数"}, {"{0} numbers", "{0} 个数"})));
  }
  if (present_ != declared_)
    fail(count_line_,
         Note({"the count is {0}, but the input holds {1}", "指令条数写的是 {0}，但输入里有 {1}"},
              declared_text_, commands_counted(present_)));
  return {ready_.data(), ready_count_};
}

void CommandReader::fail(std::uint64_t line, const Note& cause) const {
  throw Error(at_line(source_, line, cause));
}

std::vector<Command> parse_commands(std::string_view text, std::string_view source) {
  constexpr std::size_t piece = 1 << 16;
  CommandReader reader(source);
  std::vector<Command> commands;
  const auto keep = [&](std::span<const Command> more) {
    if (commands.size() + more.size() > held_command_limit) {
      throw Error(led_by(std::string(source),
                         Note({"more than 10 million commands; only `judge` reads games this long",
                               "指令超过一千万条；只有 `judge` 能读这么长的对局"})));
    }
    commands.insert(commands.end(), more.begin(), more.end());
  };
  for (std::size_t at = 0; at < text.size(); at += piece) keep(reader.feed(text.substr(at, piece)));
  keep(reader.finish());
  return commands;
}

}  // namespace duckchess
