#include "channel.hpp"

#include <fcntl.h>
#include <sys/mman.h>

#include <algorithm>

#include "coverage/reachable.hpp"

namespace duckchess {

std::size_t SharedCounts::features_covered() const {
  return static_cast<std::size_t>(
      std::ranges::count_if(reachable_features(), [&](FeatureId id) { return features[id].load(); }));
}

std::shared_ptr<SharedCounts> open_shared_counts(const fs::path& path) {
  // Written out, not merely sized: on a full disk, a hole in a mapped file would be a SIGBUS later.
  if (!fs::exists(path)) write_scratch_file(path, std::string(sizeof(SharedCounts), '\0'));
  const Descriptor file(open(path.c_str(), O_RDWR | O_CLOEXEC), path.string());
  void* const memory =
      mmap(nullptr, sizeof(SharedCounts), PROT_READ | PROT_WRITE, MAP_SHARED, file.number(), 0);
  if (memory == MAP_FAILED) throw_errno(path.string());
  return {static_cast<SharedCounts*>(memory),
          [](SharedCounts* counts) { munmap(counts, sizeof(SharedCounts)); }};
}

}  // namespace duckchess
