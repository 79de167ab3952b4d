#include "tools.hpp"

#include "support/system/coprocess.hpp"
#include "support/system/pattern.hpp"
#include "support/text/unicode.hpp"

namespace duckchess {

std::string Tool::companion(const std::string& name) const {
  const std::optional<fs::path> own = homes.empty() ? std::nullopt : find_executable(homes[0] / "bin" / name);
  return own ? own->string() : with_executable_found({name})[0];
}

Tool find_tool(const SourceLanguage& language, const Words& compiler, const fs::path& folder) {
  constexpr double patience = 60;
  constexpr std::size_t longest_line = 1000;
  if (compiler.empty() && !find_executable(language.tool)) {
    throw Error({"{0} programs need {1}, which is not installed (on Debian: {2})",
                 "{0} 程序需要 {1}，但没有安装（Debian 上可运行：{2}）"},
                language.name, language.tool, "apt install " + language.package);
  }
  Tool tool{with_executable_found(compiler.empty() ? Words{language.tool} : compiler), {}};
  Launch asking{.arguments = tool.command, .folder = folder};
  asking.arguments.insert(asking.arguments.end(), language.question.begin(), language.question.end());
  const Exit exit = Coprocess(asking).finish(patience);
  const std::string answer = exit.output + '\n' + exit.errors;
  const Pattern home(language.home);
  for (std::string_view lines = answer; exit.succeeded() && !lines.empty();) {
    if (const auto match = home.find(take_line(lines).substr(0, longest_line)))
      tool.homes.emplace_back((*match)[1]);
  }
  if (!compiler.empty()) return tool;
  if (tool.homes.empty())
    throw Error(quoting(Note({"{0} does not say where it is installed", "{0} 没有给出它的安装位置"},
                             shell_words(asking.arguments)),
                        exit.errors));
  tool.command = {tool.companion(language.tool)};
  return tool;
}

}  // namespace duckchess
