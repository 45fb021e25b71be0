#pragma once

#include "editor/stage.h"
#include "reply.h"
#include "scene/value_json.h"

#include <nlohmann/json.hpp>

namespace tutti::inspector {

/// A request's body, or its parameters as an object of strings. Its functions throw Error, naming the key.
class Arguments {
public:
    explicit Arguments(Json object) : object_(std::move(object)) {}

    void require_only(const std::vector<std::string>& keys) const;
    bool has(const char* key) const { return object_.contains(key) && !object_[key].is_null(); }

    const Json& any(const char* key) const;
    std::string text(const char* key) const;
    std::string text_or_none(const char* key) const { return has(key) ? text(key) : ""; }
    std::vector<std::string> texts(const char* key) const;
    bool flag(const char* key) const;
    std::optional<std::uint64_t> count(const char* key) const;
    /// Throws a Rejection if there is no such node.
    Slot node(const Stage& stage, const char* key = "node") const;
    Value value(const Stage& stage, const char* key, const ValueType& type, std::string_view subject) const;

private:
    Json object_;
};

} // namespace tutti::inspector
