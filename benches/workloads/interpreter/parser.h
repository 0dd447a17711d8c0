#pragma once

#include "ast.h"

#include <map>
#include <string>

using Program = std::map<std::string, Function>;

// Throws std::runtime_error on a syntax error.
Program parseProgram(const std::string &source);
