// The sources of a large project, made of numbered copies of one file.
#pragma once

#include <string>

namespace tutti::bench {

/// How many copies of bake/guild.fos have at least that many lines. Its twin gets as many.
int copies_for(int lines);

/// With the number in place of every "NNN".
std::string numbered(std::string text, int number);

} // namespace tutti::bench
