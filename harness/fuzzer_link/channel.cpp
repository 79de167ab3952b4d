#include "channel.hpp"

#include <cstdlib>
#include <cstring>

#include "compare/questions.hpp"

// What duckchess_add_harness() was told.
extern "C" [[gnu::weak]] const char* duckchess_usual_material();

namespace duckchess {

Material material_from_environment() {
  return material_from_environment(duckchess_usual_material != nullptr ? duckchess_usual_material() : "");
}

Material material_from_environment(std::string_view usual) {
  const char* const set = std::getenv(material_variable);
  const std::string_view value = set != nullptr && *set != 0 ? set : usual;
  if (value == "contest") return Material::contest;
  if (value.empty() || value == "any") return Material::any;
  throw Error({"{0} must be contest or any", "{0} 必须是 contest 或 any"}, material_variable);
}

Channel::Channel(const TargetSettings& settings, std::size_t room) : memory_(sizeof(Head) + room) {
  (*this)->settings = settings;
}

// Each input is followed by its size.
bool Channel::remember(std::string_view input) const {
  const std::size_t size = input.size();
  std::size_t& used = (*this)->used;
  if (used + size + sizeof size > room().size()) return false;
  input.copy(&room()[used], size);
  std::memcpy(&room()[used + size], &size, sizeof size);
  used += size + sizeof size;
  return true;
}

std::vector<std::string_view> Channel::inputs() const {
  std::vector<std::string_view> inputs;
  std::size_t size = 0;
  for (std::size_t end = std::min((*this)->used, room().size()); end >= sizeof size; end -= size) {
    end -= sizeof size;
    std::memcpy(&size, &room()[end], sizeof size);
    if (size > end) break;
    inputs.emplace_back(&room()[end - size], size);
  }
  return inputs;
}

AskedScripts asked_scripts_of(std::vector<std::string_view> inputs, Opening opening,
                              const Abilities& abilities, const Rigour& rigour) {
  const std::size_t count = inputs.size();
  if (count == 0) return AskedScripts::of(Script(1));
  return {count, [=, inputs = std::move(inputs)](std::size_t back) {
            return questions_about(decode_game(inputs[back], opening), abilities, rigour);
          }};
}

}  // namespace duckchess
