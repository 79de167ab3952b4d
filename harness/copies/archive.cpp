#include "archive.hpp"

namespace duckchess::copies {
namespace {

struct MemberHeader {
  static constexpr std::size_t length = 60;

  explicit MemberHeader(std::string_view bytes)
      : name(bytes.substr(0, bytes.substr(0, 16).find_last_not_of(' ') + 1)),
        size(std::stoul(std::string(bytes.substr(48, 10)))) {}

  bool is_of_the_long_names() const { return name == "//"; }
  bool is_of_the_symbols() const { return name == "/" || name == "/SYM64/"; }

  /// A name ends in a slash. A long one is given as a slash and its place among the long names.
  std::string path(std::string_view long_names) const {
    if (!name.starts_with('/')) return name.substr(0, name.find('/'));
    const std::string_view rest = long_names.substr(std::stoul(name.substr(1)));
    return std::string(rest.substr(0, rest.find("/\n")));
  }

  std::string name;
  std::size_t size;
};

}  // namespace

std::vector<Member> members_of(const fs::path& archive) {
  constexpr std::string_view usual_mark = "!<arch>\n";
  const std::string bytes = read_file(archive, SIZE_MAX);
  const bool is_thin = bytes.starts_with("!<thin>\n");
  if (!is_thin && !bytes.starts_with(usual_mark)) return {};

  std::vector<Member> members;
  std::string_view long_names;
  for (std::size_t at = usual_mark.size(); at + MemberHeader::length <= bytes.size(); at += at % 2) {
    const MemberHeader header(std::string_view(bytes).substr(at));
    at += MemberHeader::length;
    const bool is_table = header.is_of_the_long_names() || header.is_of_the_symbols();
    if (is_thin && !is_table) {
      const fs::path file = archive.parent_path() / header.path(long_names);
      members.push_back({file.filename(), read_file(file, SIZE_MAX)});
      continue;
    }
    const std::string_view contents = std::string_view(bytes).substr(at, header.size);
    at += header.size;
    if (header.is_of_the_long_names()) long_names = contents;
    if (!is_table) members.push_back({fs::path(header.path(long_names)).filename(), std::string(contents)});
  }
  return members;
}

}  // namespace duckchess::copies
