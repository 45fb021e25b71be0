#include "library/api.h"
#include "library/binding.h"
#include "reflect/declared.h"
#include "reflect/plain.h"

#include <tutti/diagnostic.h>

namespace tutti::as {
namespace {

/// The declared type that scripts call by this name.
const TypeInfo& declared_type(const Registry& types, std::string_view name) {
    constexpr std::pair<std::string_view, std::string_view> kSynonyms[] = {
        {"int", "int32"}, {"uint", "uint32"}, {"float", "float32"}, {"double", "float64"}};
    for (const auto& [in_scripts, declared] : kSynonyms)
        if (name == in_scripts) name = declared;
    if (const TypeInfo* type = types.find(name)) return *type;
    throw Error(fmt::format("the value type {} is not declared", name));
}

[[noreturn]] void refuse_conversion(const Value& held, std::string_view target) {
    if (held.is_nil()) throw Error(fmt::format("an empty any does not fit {}", target));
    throw Error(fmt::format("an any that holds {} does not fit {}", describe(held), target));
}

template <class T>
T convert(const Value& held, const TypeInfo& type) {
    Value value = held;
    if (!fit(value, type_of(type))) refuse_conversion(held, type.name);
    if constexpr (std::same_as<T, std::string>) {
        return value.as<std::string>();
    } else {
        T result{};
        write_plain(type, value, &result);
        return result;
    }
}

} // namespace

void add_any(asIScriptEngine& engine, const Registry& types) {
    Members any(engine, "any");
    any.method("bool isEmpty() const", [](const Value& self) { return self.is_nil(); });

    StoredTypes::for_each([&]<class T>(std::type_identity<T>) {
        if constexpr (!std::same_as<T, Value>) {
            any.constructor(fmt::format("void f({})", in_parameter<T>()), [](In<T> value) { return to_value(value); });
            any.method(
                fmt::format("{} opImplConv() const", kScriptName<T>),
                [](const Value& self, asIScriptGeneric& call) {
                    return convert<T>(self, auxiliary_of<TypeInfo>(call));
                },
                &declared_type(types, kScriptName<T>));
        }
    });

    // For enums, which scripts can declare. The compiler also offers it every other type.
    any.method(
        "void opImplConv(?&out) const",
        [](const Value& self, void* target, asIScriptGeneric& call) {
            const int type_id = call.GetArgTypeId(0);
            if (!is_enum_id(type_id)) refuse_conversion(self, call.GetEngine()->GetTypeInfoById(type_id)->GetName());
            *static_cast<std::int32_t*>(target) = convert<std::int32_t>(self, auxiliary_of<TypeInfo>(call));
        },
        &declared_type(types, "int"));
}

} // namespace tutti::as
