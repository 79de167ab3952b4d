#pragma once

#include "adapter/requests/responder.hpp"

namespace duckchess {

const Subject& reference_subject();
/// The reference, followed by `others`.
std::vector<Subject> with_reference(std::vector<Subject> others);

}  // namespace duckchess
