#pragma once

#include "server/script_language.h"

namespace tutti {

Compiled compile_angelscript(const Compilation& compilation);

} // namespace tutti
