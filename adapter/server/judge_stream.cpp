#include "judge_stream.hpp"

#include <unistd.h>

#include "protocol/answer_writer.hpp"
#include "protocol/command_reader.hpp"
#include "support/io/text_file.hpp"

namespace duckchess {

void judge_stream(Player& player, const Descriptor& input, const std::string& source,
                  const Descriptor& output) {
  std::string buffer(std::size_t{32} << 10, '\0');
  const bool typed = isatty(input.number()) != 0;
  TextDecoder decoder;
  CommandReader reader(source);
  AnswerWriter writer;
  const auto answer = [&](std::span<const Command> commands) {
    output.write(writer.write(player.play_all(commands)));
  };
  while (!(typed && reader.complete())) {
    const std::size_t got = input.read_some(buffer.data(), buffer.size());
    answer(reader.feed(decoder.decode({buffer.data(), got})));
    if (got == 0) break;
  }
  answer(reader.finish());
}

}  // namespace duckchess
