#pragma once

#include "library/library.h"

#include <deque>
#include <unordered_map>

namespace tutti::as {

/// Converts between Values and a script's variables of one declared type. A variable that is a handle is its pointer.
class Crossing {
public:
    /// Room for a variable of any type.
    struct Slot {
        alignas(Value) std::byte bytes[sizeof(Value)];
    };

    const TypeInfo& type() const { return *type_.accepts; }
    bool is_handle() const { return type_.kind == Kind::Object || type_.kind == Kind::Table; }
    bool is_primitive() const { return type().storage != Storage::Opaque; }

    /// Throws Error for a null that the type does not allow.
    Value read(const void* variable) const;
    void construct(const Value& value, void* variable) const;
    void destroy(void* variable) const;
    void assign(const Value& value, void* variable) const;

private:
    friend class Crossings;

    Value read_container(const void* container) const;
    void* make_container(const Table& table) const;

    ValueType type_;
    asITypeInfo* container_type_ = nullptr;
    const Crossing *key_ = nullptr, *item_ = nullptr;
};

/// The crossings of one engine. All are made before any script runs.
class Crossings {
public:
    explicit Crossings(asIScriptEngine& engine) : engine_(engine) {}

    const Crossing& of(const ValueType& type);
    /// What a script passed as `?&in`. Throws Error if it is of no declared type.
    Value read_any(const void* variable, int type_id) const;

private:
    asIScriptEngine& engine_;
    std::unordered_map<const TypeInfo*, std::array<std::optional<Crossing>, 2>> by_type_; ///< And by `nullable`.
    std::unordered_map<int, const Crossing*> by_handle_id_;
};

} // namespace tutti::as
