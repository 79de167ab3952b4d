#include "code_reach.hpp"

#include <array>
#include <cstdint>
#include <cstring>

namespace duckchess {
namespace {

/// The executable, or one shared library.
struct Module {
  std::span<const char> counters;
  const std::uintptr_t* addresses;  // Each is followed by a word of flags.
};

// They are filled before any constructor has run.
constinit std::array<Module, 256> modules{};
constinit std::size_t module_count = 0;

}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming): the compiler chooses the names.
extern "C" [[gnu::weak]] void __sanitizer_symbolize_pc(void* address, const char* format, char* text,
                                                       std::size_t size);

extern "C" void __sanitizer_cov_8bit_counters_init(const char* first, const char* end) {
  const bool is_new = module_count == 0 || modules[module_count - 1].counters.data() != first;
  if (is_new && module_count < modules.size()) modules[module_count++].counters = {first, end};
}

extern "C" void __sanitizer_cov_pcs_init(const std::uintptr_t* first, const std::uintptr_t* /*end*/) {
  if (modules[module_count - 1].addresses == nullptr) modules[module_count - 1].addresses = first;
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

void mark_blocks_reached(std::span<char> marks) {
  std::size_t block = 0;
  for (const Module& module : std::span(modules).first(module_count)) {
    for (const char count : module.counters) {
      if (count != 0 && block < marks.size()) marks[block] = 1;
      ++block;
    }
  }
}

std::string places_of_blocks() {
  std::string text;
  for (const Module& module :
       std::span(modules).first(__sanitizer_symbolize_pc != nullptr ? module_count : 0)) {
    for (std::size_t block = 0; block < module.counters.size(); ++block) {
      std::array<char, 8192> places{};
      // NOLINTNEXTLINE(performance-no-int-to-ptr): it takes an address that a call returns to.
      __sanitizer_symbolize_pc(reinterpret_cast<void*>(module.addresses[2 * block] + 1), "%s:%l",
                               places.data(), places.size() - 2);
      for (const char* place = places.data(); *place != 0; place += std::strlen(place) + 1)
        text.append(place) += '\t';
      text += '\n';
    }
  }
  return text;
}

}  // namespace duckchess
