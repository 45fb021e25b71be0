// The C++ types in which scripts keep their values, and how to get from AngelScript's id of a type to one of them.
//
// Asking the engine about a type id takes a lock that all threads share. So the library registers its types before
// any other, which gives them the same ids in every engine, and a switch does the rest.
#pragma once

#include <tutti/value.h>

#include <cstring>
#include <type_traits>

#include <angelscript.h>

namespace tutti::as {

using namespace AngelScript;

template <class... T>
struct TypeList {
    /// Calls `visit(std::type_identity<T>())` for each.
    template <class Visit>
    static void for_each(const Visit& visit) {
        (visit(std::type_identity<T>()), ...);
    }

    template <class Wanted>
    static constexpr int index_of() {
        int index = 0;
        static_cast<void>(((std::is_same_v<T, Wanted> || (++index, false)) || ...));
        return index;
    }
};

/// In the order of their ids: AngelScript's primitives, then the library's value types.
using StoredTypes = TypeList<bool, std::int8_t, std::int16_t, std::int32_t, std::int64_t, std::uint8_t, std::uint16_t,
                             std::uint32_t, std::uint64_t, float, double, std::string, Value, Name, Ident, MapCell,
                             MapSize, Direction, Timespan, Instant>;

inline constexpr const char* kScriptNames[] = {"bool",  "int8",   "int16", "int",    "int64",    "uint8",   "uint16",
                                               "uint",  "uint64", "float", "double", "string",   "any",     "hstring",
                                               "ident", "mpos",   "msize", "mdir",   "timespan", "nanotime"};

template <class T>
inline constexpr const char* kScriptName = kScriptNames[StoredTypes::index_of<T>()];
template <class T>
inline constexpr int kTypeId = (asTYPEID_BOOL + StoredTypes::index_of<T>()) |
                               (std::is_class_v<T> ? asTYPEID_APPOBJECT : 0);

inline constexpr int kHandleBits = asTYPEID_OBJHANDLE | asTYPEID_HANDLETOCONST;

/// AngelScript aligns its variables and arguments to four bytes only.
inline void* pointer_at(const void* address) {
    void* pointer = nullptr;
    std::memcpy(&pointer, address, sizeof pointer);
    return pointer;
}

inline bool is_handle_id(int type_id) { return (type_id & asTYPEID_OBJHANDLE) != 0; }
inline bool is_enum_id(int type_id) { return type_id > asTYPEID_DOUBLE && (type_id & asTYPEID_MASK_OBJECT) == 0; }
/// Whether it is an enum or one of the StoredTypes.
inline bool is_value_id(int type_id) {
    const bool is_object = (type_id & asTYPEID_MASK_OBJECT) != 0;
    return is_object ? type_id >= kTypeId<std::string> && type_id <= kTypeId<Instant> : type_id != asTYPEID_VOID;
}

/// Returns `visit(std::type_identity<T>())` for the type of a value id. An enum is an int32.
template <class Visit>
auto with_stored_type(int type_id, const Visit& visit) {
    using std::type_identity;
    switch (type_id) {
    case kTypeId<bool>: return visit(type_identity<bool>());
    case kTypeId<std::int8_t>: return visit(type_identity<std::int8_t>());
    case kTypeId<std::int16_t>: return visit(type_identity<std::int16_t>());
    case kTypeId<std::int64_t>: return visit(type_identity<std::int64_t>());
    case kTypeId<std::uint8_t>: return visit(type_identity<std::uint8_t>());
    case kTypeId<std::uint16_t>: return visit(type_identity<std::uint16_t>());
    case kTypeId<std::uint32_t>: return visit(type_identity<std::uint32_t>());
    case kTypeId<std::uint64_t>: return visit(type_identity<std::uint64_t>());
    case kTypeId<float>: return visit(type_identity<float>());
    case kTypeId<double>: return visit(type_identity<double>());
    case kTypeId<std::string>: return visit(type_identity<std::string>());
    case kTypeId<Value>: return visit(type_identity<Value>());
    case kTypeId<Name>: return visit(type_identity<Name>());
    case kTypeId<Ident>: return visit(type_identity<Ident>());
    case kTypeId<MapCell>: return visit(type_identity<MapCell>());
    case kTypeId<MapSize>: return visit(type_identity<MapSize>());
    case kTypeId<Direction>: return visit(type_identity<Direction>());
    case kTypeId<Timespan>: return visit(type_identity<Timespan>());
    case kTypeId<Instant>: return visit(type_identity<Instant>());
    default: return visit(type_identity<std::int32_t>());
    }
}

template <class T>
Value to_value(const T& held) {
    if constexpr (std::is_same_v<T, std::uint64_t>)
        if (!std::in_range<std::int64_t>(held)) return Unsigned{held};
    return held;
}

/// The value at an address, whose type has a value id.
inline Value to_value(const void* address, int type_id) {
    return with_stored_type(type_id,
                            [&]<class T>(std::type_identity<T>) { return to_value(*static_cast<const T*>(address)); });
}

} // namespace tutti::as
