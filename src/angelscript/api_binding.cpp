#include "angelscript/api_binding.h"

#include "dialect/spelling.h"
#include "library/binding.h"
#include "reflect/declared.h"

#include <algorithm>
#include <set>

namespace tutti::as {
namespace {

constexpr std::uint32_t kPointerWords = sizeof(void*) / sizeof(asDWORD);
/// A `?&in` is an address and a type id.
constexpr std::uint32_t kExtraWords = kPointerWords + 1;

bool is_counted(const TypeInfo& type) { return type.name != "Game"; }

std::string spell_parameter(const Parameter& parameter, const Crossing& crossing, bool is_of_setter) {
    const std::string type = lowered_type(parameter.type);
    const std::string name = parameter.name + (parameter.fallback.empty() ? "" : " = " + parameter.fallback);
    if (parameter.by_reference) return fmt::format("{}& {}", type, name);
    if (crossing.is_primitive()) return fmt::format("{} {}", type, name);
    if (!crossing.is_handle()) return fmt::format("const {}&in {}", type, name);
    // With `+`, the engine releases the handle after the call. A setter must take the very type that its getter gives.
    return fmt::format("{}{}+ {}", is_of_setter ? "" : "const ", type, name);
}

/// Makes what `name` is qualified by the engine's namespace for a while.
class InNamespace {
public:
    InNamespace(asIScriptEngine& engine, std::string_view name) : engine_(engine), unqualified(name) {
        const std::size_t colons = name.rfind("::");
        if (colons == std::string_view::npos) return;
        require_registered(engine.SetDefaultNamespace(std::string(name.substr(0, colons)).c_str()), name);
        unqualified = name.substr(colons + 2);
    }
    ~InNamespace() { engine_.SetDefaultNamespace(""); }
    InNamespace(const InNamespace&) = delete;
    InNamespace& operator=(const InNamespace&) = delete;

private:
    asIScriptEngine& engine_;

public:
    std::string_view unqualified;
};

} // namespace

ApiBinding::ApiBinding(asIScriptEngine& engine, Catalog& catalog, Crossings& crossings, Shortcuts& shortcuts)
    : engine_(engine), catalog_(catalog), crossings_(crossings), direct_(engine, shortcuts) {
    shortcuts.install(engine);
    declare_types();
    const std::string game_declaration = lowered_type(type_of(*catalog.of(Category::Game).info)) + " const Game";
    require_registered(engine.RegisterGlobalProperty(game_declaration.c_str(), &game), game_declaration);
    for (const EntityType& type : catalog.entity_types)
        if (type.info->base) direct_.bind_casts(*type.info), crossings.of(type_of(*type.info, true));
    for (const TypeInfo& type : catalog.types.all())
        if (type.kind == Kind::Object && !type.role) bind_members(type);
    direct_.bind_yield();
    if (catalog.side == Side::Server) direct_.bind_sync(catalog);
}

void ApiBinding::declare_types() {
    std::set<std::string> declared;
    for (const TypeInfo& type : catalog_.types.all()) {
        if (is_enum(type)) require_registered(engine_.RegisterEnum(type.name.c_str()), type.name);
        for (const auto& [key, value] : type.enumerators)
            require_registered(engine_.RegisterEnumValue(type.name.c_str(), key.c_str(), value),
                               type.name + "::" + key);
        if (type.kind != Kind::Object || &type == &catalog_.globals) continue;

        const std::string name = lowered_name(type);
        if (!declared.insert(name).second) continue;
        require_registered(
            engine_.RegisterObjectType(name.c_str(), 0, asOBJ_REF | (is_counted(type) ? asOBJ_REF : asOBJ_NOCOUNT)),
            name);
        if (!is_counted(type)) continue;
        Members members(engine_, name.c_str());
        members.behaviour(asBEHAVE_ADDREF, "void f()", asMETHOD(Object, retain), asCALL_THISCALL);
        members.behaviour(asBEHAVE_RELEASE, "void f()", asMETHOD(Object, release), asCALL_THISCALL);
    }
}

void ApiBinding::bind_members(const TypeInfo& type) {
    for (const TypeInfo* level : type.levels()) {
        for (const Field& field : level->fields)
            if (&type != &catalog_.globals || field.name != "Game") bind_field(type, field);
        for (const Method& method : level->methods) {
            const bool is_hidden = level != &type && std::ranges::count(type.methods, method.name, &Method::name) > 0;
            if (!is_hidden && !method.is_async) bind_method(type, method);
        }
    }
}

void ApiBinding::bind_field(const TypeInfo& owner, const Field& field) {
    Method getter{.name = "get_" + field.name, .result = field.type, .is_const = true};
    Method setter{.name = "set_" + field.name, .parameters = {{.type = field.type, .name = "value"}}};
    if (field.get) getter.invoke = [&field](void* object, std::span<Value>) { return field.get(object); };
    setter.invoke = [&field](void* object, std::span<Value> value) { return field.set(object, value[0]), Value(); };

    EntityType* entity_type = catalog_.find(owner.name);
    const Property* property = entity_type ? entity_type->find_property(field.name) : nullptr;
    if (property && entity_type->category != Category::Game && direct_.bind_plain_property(owner, *property)) return;
    bind_method(owner, getter, " property");
    if (field.set) bind_method(owner, setter, " property");
}

void ApiBinding::bind_method(const TypeInfo& owner, const Method& method, std::string_view suffix) {
    Native native{this, method.invoke};
    std::vector<std::string> parameters;
    for (const Parameter& parameter : method.parameters) {
        const Crossing& crossing = crossings_.of(parameter.type);
        const bool is_indirect = parameter.by_reference || !(crossing.is_primitive() || crossing.is_handle());
        native.arguments.push_back({&crossing, native.extra_offset, is_indirect, parameter.by_reference});
        const bool is_one_word = !is_indirect && crossing.is_primitive() && crossing.type().size <= sizeof(asDWORD);
        native.extra_offset += is_one_word ? 1 : !is_indirect && crossing.is_primitive() ? 2 : kPointerWords;
        parameters.push_back(spell_parameter(parameter, crossing, !suffix.empty()));
    }
    if (method.result) native.result = &crossings_.of(*method.result);

    // A const handle only keeps a script from assigning properties.
    const bool is_const = &owner != &catalog_.globals && (suffix.empty() || method.is_const);
    const InNamespace name(engine_, method.name);
    for (; native.extra_count <= (method.variadic ? kMostExtraArguments : 0); ++native.extra_count) {
        const std::string declaration =
            fmt::format("{} {}({}){}{}", method.result ? lowered_type(*method.result) : "void",
                        lowered_name(name.unqualified), fmt::join(parameters, ", "), is_const ? " const" : "", suffix);
        const std::size_t count = parameters.size();
        auto* function = count == 0   ? &call<std::array<Value, 0>>
                         : count == 1 ? &call<std::array<Value, 1>>
                         : count == 2 ? &call<std::array<Value, 2>>
                         : count == 3 ? &call<std::array<Value, 3>>
                         : count == 4 ? &call<std::array<Value, 4>>
                                      : &call<Values>;
        const int id = add(owner, declaration, asFunctionPtr(function), &natives_.emplace_back(native));
        if (&owner == &catalog_.globals && method.name == "verify") direct_.skip_while_true(id, native.extra_count);
        parameters.emplace_back("const ?&in");
    }
}

int ApiBinding::add(const TypeInfo& owner, const std::string& declaration, const asSFuncPtr& function,
                    const void* auxiliary) {
    auto* data = const_cast<void*>(auxiliary);
    return require_registered(&owner == &catalog_.globals
                                  ? engine_.RegisterGlobalFunction(declaration.c_str(), function, asCALL_GENERIC, data)
                                  : engine_.RegisterObjectMethod(lowered_name(owner).c_str(), declaration.c_str(),
                                                                 function, asCALL_GENERIC, data),
                              declaration);
}

template <class Room>
void ApiBinding::call(asIScriptGeneric* generic) {
    const auto& native = auxiliary_of<const Native>(*generic);
    const std::size_t count = native.arguments.size();
    Room values;
    if constexpr (std::is_same_v<Room, Values>) values.resize(count + native.extra_count);

    auto* words = values.empty() ? nullptr : static_cast<asDWORD*>(generic->GetAddressOfArg(0));
    const auto variable_of = [&](const Argument& argument) {
        return argument.is_indirect ? pointer_at(words + argument.offset) : words + argument.offset;
    };
    for (std::size_t index = 0; index < values.size(); ++index) {
        if (index < count) {
            values[index] = native.arguments[index].crossing->read(variable_of(native.arguments[index]));
        } else {
            const asDWORD* extra = words + native.extra_offset + (index - count) * kExtraWords;
            values[index] =
                native.binding->crossings_.read_any(pointer_at(extra), static_cast<int>(extra[kPointerWords]));
        }
    }

    void* object = generic->GetObject();
    const Value result = native.invoke(object ? object : native.binding->game, values);
    for (std::size_t index = 0; index < std::min(count, values.size()); ++index)
        if (const Argument& argument = native.arguments[index]; argument.by_reference)
            argument.crossing->assign(values[index], variable_of(argument));
    if (native.result) native.result->construct(result, generic->GetAddressOfReturnLocation());
}

} // namespace tutti::as
