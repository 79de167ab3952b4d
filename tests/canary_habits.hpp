// What real engines do besides playing, as DUCKCHESS_CANARY says.
#pragma once

#include <string_view>

bool planted(std::string_view fault);

/// Call it whenever an object is set up.
void set_up_as_planted();
/// Whether memory that was never set makes it give a wrong answer.
bool reads_an_unset_flag();
