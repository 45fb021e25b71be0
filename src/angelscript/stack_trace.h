#pragma once

#include "library/library.h"

#include <tutti/log.h>

namespace tutti::as {

std::string describe_exception(asIScriptContext& context);
/// Adds the context's calls to the line's stack, and gives the line the innermost one's place if it has none.
void trace_stack(asIScriptContext& context, LogLine& line);

} // namespace tutti::as
