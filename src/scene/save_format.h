// A saved game is JSON: {"format": 1, "checksum": "...", "value": ...}. What JSON lacks is an object with one key
// that names its kind, as {"vec3": [0, 1, 2]}. docs/scripting.md has the whole list.
#pragma once

#include <tutti/value.h>

#include <functional>

namespace tutti {

/// Throws Error if the value holds a node.
std::string encode_save(const Value& value);
/// Throws Error, naming `path`, if the text is damaged or of a later format.
Value decode_save(std::string_view text, const std::string& path, const std::function<Asset(const std::string&)>& load);

} // namespace tutti
