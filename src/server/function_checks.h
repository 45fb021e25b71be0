// The rules for the signatures of functions that no script registers, and that the engine finds by their role or name.
#pragma once

#include "entity/data_files.h"
#include "server/script_language.h"

namespace tutti {
inline namespace server {

void check_functions(const Compiled& compiled, const Catalog& catalog, Diagnostics& problems);
void check_init_scripts(const Compiled& server, std::span<const InitScriptUse> uses, Diagnostics& problems);

} // namespace server
} // namespace tutti
