#pragma once

#include "source/ast.h"

#include <memory>

namespace tutti::lua::source {

/// Parses Lua 5.4, or throws SourceError. The result refers to `source`.
std::unique_ptr<const Chunk> parse(std::string_view source);

} // namespace tutti::lua::source
