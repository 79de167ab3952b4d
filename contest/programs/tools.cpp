#include "tools.hpp"

#include <re2/re2.h>

#include "support/system/coprocess.hpp"
#include "support/text/unicode.hpp"

namespace duckchess {

std::string Tool::companion(const std::string& name) const {
  const std::optional<fs::path> own = homes.empty() ? std::nullopt : find_executable(homes[0] / "bin" / name);
  return own ? own->string() : with_executable_found({name})[0];
}

Tool find_tool(const SourceLanguage& language, const Words& compiler, const fs::path& folder) {
  constexpr double patience = 60;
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
  const RE2 pattern(language.home, RE2::Latin1);
  for (std::string_view lines = answer; exit.succeeded() && !lines.empty();) {
    if (std::string home; RE2::PartialMatch(std::string(take_line(lines)), pattern, &home))
      tool.homes.emplace_back(home);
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
