#include "game_files.hpp"

#include <fmt/format.h>

#include "duckchess/text.hpp"
#include "games/generate/encoding.hpp"
#include "games/generate/shapes.hpp"
#include "saved_cases/cases.hpp"
#include "task.hpp"
#include "under_test/targets.hpp"

namespace duckchess {

void write_generated_game(std::uint64_t seed, const GameOptions& options, const Descriptor& output) {
  Rng rng(seed, 0);
  if (options.steer_by != nullptr) {
    if (options.commands > held_command_limit)
      throw Error({"a steered game has at most 10 million commands", "有目标的对局最多一千万条指令"});
    output.write(format_commands(generate_game(rng, options).commands));
    return;
  }
  constexpr std::size_t batch = 8192;
  output.write(std::to_string(options.commands) + '\n');
  Generator generator(rng, options);
  Board board = Board::of({});
  for (std::size_t left = options.commands; left > 0;) {
    std::vector<Command> commands(std::min(left, batch));
    for (Command& command : commands) board.play(command = generator.next(board));
    const std::string text = format_commands(commands);
    output.write(std::string_view(text).substr(text.find('\n') + 1));
    left -= commands.size();
  }
}

std::vector<std::string> shape_names() {
  std::vector<std::string> names{"uniform"};
  for (const Event event : all_events) names.push_back(name_of(event));
  return names;
}

void write_shaped_game(std::uint64_t seed, const std::string& shape, std::size_t commands,
                       const Descriptor& output) {
  constexpr std::size_t longest = 100'000;
  if (commands > longest)
    throw Error({"a game with a --shape has at most 100,000 commands", "带 --shape 的对局最多十万条指令"});
  Rng rng(seed, 0);
  Game game;
  for (const Event event : all_events) {
    if (name_of(event) == shape) extend_with_stretch(game, rng, {event, commands - commands / 20}, commands);
  }
  extend_uniformly(game, rng, commands);  // Unless an event has filled it.
  output.write(format_commands(game.commands));
}

Measured coverage_of(std::span<const std::string> paths) {
  FoundCases found = find_some_cases(paths);
  Measured measured{.unreadable = found.unreadable};
  for (const CaseFiles& files : found.cases) {
    const fs::path& path = files.input;
    const std::string target = fs::absolute(path).lexically_normal().parent_path().filename();
    try {
      if (is_script(path)) {
        for (const GameScript& game : load_script(path)) measured.coverage.add(game_of(game));
      } else if (!is_reproducer(path)) {
        measured.coverage.add(load_case(files).game);
      } else if (target != folder_of_texts) {
        const bool own_start = target == name_of(FuzzTarget::position);
        measured.coverage.add(decode_game(load_bytes(path), own_start ? Opening::any : Opening::usual));
      }
    } catch (const std::runtime_error& error) {
      measured.unreadable.push_back({path, note_of(error)});
    }
  }
  std::ranges::copy(found.unpaired, std::back_inserter(found.others));
  measured.notes = notes_on_unused(found.others, found.corpus, found.hidden);
  return measured;
}

}  // namespace duckchess
