#include "library/api.h"
#include "library/binding.h"
#include "reflect/declared.h"
#include "reflect/plain.h"

#include <tutti/diagnostic.h>

namespace tutti::as {
namespace {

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
                &named_type(kScriptName<T>, types));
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
        &named_type("int", types));
}

} // namespace tutti::as
