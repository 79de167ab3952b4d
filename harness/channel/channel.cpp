#include "channel.hpp"

#include <algorithm>
#include <cstdlib>
#include <cstring>

namespace duckchess {

Material material_from_environment() {
  const char* const set = std::getenv(material_variable);
  const std::string value = set != nullptr ? set : "";
  if (value == "contest") return Material::contest;
  if (value.empty() || value == "any") return Material::any;
  throw InputError(std::string(material_variable) + " must be contest or any");
}

void Trail::clear() {
  whereabouts = {};
  used_ = 0;
}

void Trail::remember(std::string_view input) {
  const std::size_t size = input.size();
  if (used_ + size + sizeof size > bytes_.size()) used_ = 0;
  if (size + sizeof size > bytes_.size()) return;
  input.copy(&bytes_[used_], size);
  std::memcpy(&bytes_[used_ + size], &size, sizeof size);
  used_ += size + sizeof size;
}

std::vector<std::string> Trail::latest(std::size_t most) const {
  std::vector<std::string> inputs;
  std::size_t size = 0;
  for (std::size_t end = std::min(used_, bytes_.size()); end >= sizeof size && inputs.size() < most;
       end -= size) {
    end -= sizeof size;
    std::memcpy(&size, &bytes_[end], sizeof size);
    if (size > end) break;
    inputs.emplace_back(&bytes_[end - size], size);
  }
  return inputs;
}

}  // namespace duckchess
