#pragma once

#include "judge/problem/problem.hpp"
