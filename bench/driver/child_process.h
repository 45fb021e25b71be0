#pragma once

#include <string>

namespace tutti::bench {

/// Runs a program to its end and gives its standard output. Throws unless it exits with 0.
std::string output_of(std::string program, std::string argument);

} // namespace tutti::bench
