// AngelScript frees a dead chain of objects one link for each pass over all objects, since its search for cycles takes
// whatever a dead object points to for alive. A net is an object that refers to itself and to all others. That makes
// every dead object part of what hangs from a dead cycle, and one search finds them all.
#pragma once

#include "library/library.h"

namespace tutti::as {

/// Registers the type.
asITypeInfo& declare_garbage_net(asIScriptEngine& engine);
/// The next full collection frees the net. No script may run until then.
void cast_garbage_net(asITypeInfo& type);

} // namespace tutti::as
