#include "launch.hpp"

#include <cstring>

#include "descriptor.hpp"

namespace duckchess {
namespace {

template <class T>
std::string bytes_of(const T& value) {
  return {reinterpret_cast<const char*>(&value), sizeof value};
}

template <class T>
T value_of(const std::string& bytes) {
  T value{};
  std::memcpy(&value, bytes.data(), sizeof value);
  return value;
}

}  // namespace

std::string serialise(const Launch& launch) {
  return pack({pack(launch.arguments), bytes_of(launch.limits), pack(launch.environment), pack(launch.links),
               pack(launch.copies), launch.input_file, launch.output_file, launch.own_name});
}

Launch launch_from(std::string_view message) {
  const std::vector<std::string> parts = unpack(message);
  return {unpack(parts.at(0)), value_of<Limits>(parts.at(1)),
          unpack(parts.at(2)), unpack(parts.at(3)),
          unpack(parts.at(4)), parts.at(5),
          parts.at(6),         parts.at(7)};
}

std::string serialise(const Exit& exit) {
  return pack({bytes_of(exit.ending), bytes_of(exit.status), bytes_of(exit.cpu_seconds),
               bytes_of(exit.error_bytes), exit.errors, exit.left_file, bytes_of(exit.read_input)});
}

Exit exit_from(std::string_view message) {
  const std::vector<std::string> parts = unpack(message);
  return {value_of<Ending>(parts.at(0)),
          value_of<int>(parts.at(1)),
          value_of<double>(parts.at(2)),
          value_of<std::size_t>(parts.at(3)),
          parts.at(4),
          parts.at(5),
          value_of<bool>(parts.at(6))};
}

}  // namespace duckchess
