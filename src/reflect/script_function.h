// What every language tells the server about its scripts.
#pragma once

#include <tutti/type_info.h>

namespace tutti {

enum class Side : std::uint8_t { Server, Client };

struct SourceFile {
    std::string path;
    std::string text; ///< UTF-8 without a byte order mark. Lines end in LF.
};

/// A function that the engine may have to call. Its name is qualified: `Camp::Rest`. A parameter or result of a type
/// that only its own language knows, such as a script class, is an Object that `accepts` no TypeInfo.
struct ScriptFunction : Method {
    Role role = Role::None;
    std::int32_t priority = 0; ///< Of a module's init function.
    bool is_global = true;     ///< Or a method of a script class.
    std::string file;
    int line = 0;
};

/// The TypeInfo whose fields and methods are the global variables and functions.
inline constexpr std::string_view kGlobalScope = "(global)";

} // namespace tutti
