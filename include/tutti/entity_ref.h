#pragma once

#include <tutti/value_traits.h>

namespace tutti {

/// A handle to an entity or to `Game`, for a host's code. It must not outlive its server.
///
/// Any thread may copy it and ask what needs no cover. The rest works only inside a native function or a posted job,
/// and there it does just what a script's access does: it checks the cover, runs callbacks and throws Error.
class EntityRef {
public:
    EntityRef() = default;
    explicit EntityRef(Object& entity) : entity_(&entity) {}

    explicit operator bool() const { return static_cast<bool>(entity_); }
    operator Value() const { return entity_; }
    bool operator==(const EntityRef&) const = default;

    Ident id() const;
    /// "Critter"
    const std::string& type() const;
    bool is_destroyed() const;

    // Where one of these wants an `hstring` a string does as well, and where it wants an entity so does its id.
    Value get(std::string_view property) const;
    void set(std::string_view property, Value value) const;
    /// Any method of the script API that cannot suspend and takes no callback.
    Value call(std::string_view method, Values arguments = {}) const;
    /// Fires a declared event, and returns false if that ended in `StopChain`.
    bool fire(std::string_view event, Values arguments = {}) const;

    /// Makes an entity that is covered through an ancestor an owner in the running entry's cover. It never waits, and
    /// throws Error for one that is not covered.
    void ensure_synced() const;

private:
    Ref<Object> entity_;
};

template <>
struct ValueTraits<EntityRef> {
    static constexpr ValueType type{Kind::Object};
    static Value to(const EntityRef& entity) { return entity; }
    /// Throws Error unless it is an entity or nil.
    static EntityRef from(const Value& value);
};

} // namespace tutti
