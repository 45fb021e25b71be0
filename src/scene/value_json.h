// Values and variables as dumps, schemas and the inspector show them.
#pragma once

#include <tutti/schema.h>

#include <nlohmann/json_fwd.hpp>

namespace tutti {

using Json = nlohmann::ordered_json;
using NodeJson = std::function<Json(NodeId)>;

/// On one line, and with a stand-in for each byte that is not UTF-8.
std::string to_text(const Json& json);
/// Without `node_json`, every node is null.
Json value_json(const Value& value, const NodeJson& node_json = {});
Json variable_json(const Variable& variable);

} // namespace tutti
