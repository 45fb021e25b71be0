#pragma once

#include "angelscript/crossing.h"
#include "angelscript/direct_natives.h"

namespace tutti::as {

/// Registers a catalog's types and their members with an engine, and keeps what the bound functions need.
class ApiBinding {
public:
    /// The most arguments that a variadic function takes beyond its parameters.
    static constexpr std::size_t kMostExtraArguments = 12;

    /// Throws Error if the engine refuses something.
    ApiBinding(asIScriptEngine& engine, Catalog& catalog, Crossings& crossings, Shortcuts& shortcuts);

    /// The script variable `Game`, and the object of global functions.
    Object* game = nullptr;

private:
    /// Where an argument lies, in words from the first, and whether that holds it or its address.
    struct Argument {
        const Crossing* crossing;
        std::uint32_t offset;
        bool is_indirect, by_reference;
    };
    struct Native {
        const ApiBinding* binding;
        decltype(Method::invoke) invoke;
        std::vector<Argument> arguments;
        std::uint32_t extra_offset = 0;
        std::size_t extra_count = 0;
        const Crossing* result = nullptr;
    };

    void declare_types();
    void bind_members(const TypeInfo& type);
    void bind_field(const TypeInfo& owner, const Field& field);
    void bind_method(const TypeInfo& owner, const Method& method, std::string_view suffix = "");
    int add(const TypeInfo& owner, const std::string& declaration, const asSFuncPtr& function, const void* auxiliary);

    template <class Room>
    static void call(asIScriptGeneric* generic);

    asIScriptEngine& engine_;
    Catalog& catalog_;
    Crossings& crossings_;
    DirectNatives direct_;
    std::deque<Native> natives_;
};

} // namespace tutti::as
