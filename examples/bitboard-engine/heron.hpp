// The whole engine.
#pragma once

#include "evaluate.hpp"
#include "game.hpp"
#include "movepick.hpp"
#include "perft.hpp"
#include "search.hpp"
