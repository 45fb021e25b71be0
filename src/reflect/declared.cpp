#include "reflect/declared.h"

#include "core/suggest.h"
#include "core/text.h"

#include <algorithm>

#include <fmt/format.h>

namespace tutti {
namespace {

constexpr int kDeepestType = 16;

template <class T>
void declare_plain(Registry& types, std::string name, Storage storage = Storage::Opaque) {
    TypeInfo& type = types.declare(std::move(name), ValueTraits<T>::type.kind);
    type.storage = storage;
    type.size = sizeof(T);
    type.alignment = alignof(T);
}

ValueType container(Registry& types, const std::string& name, std::optional<ValueType> key, const ValueType& item) {
    if (const TypeInfo* known = types.find(name)) return type_of(*known);
    TypeInfo& type = types.declare(name, Kind::Table);
    type.key = key;
    type.item = item;
    return type_of(type);
}

ValueType parse_nested_type(std::string_view text, Registry& types, int depth) {
    if (depth > kDeepestType) throw Error(fmt::format("a type may nest at most {} deep", kDeepestType));
    const auto parse = [&](std::string_view part) { return parse_nested_type(part, types, depth + 1); };
    text = trim(text);
    if (const std::size_t arrow = text.find("=>"); arrow != std::string_view::npos) {
        const ValueType key = parse(text.substr(0, arrow));
        if (key.kind == Kind::Table || key.kind == Kind::Nil)
            throw Error(fmt::format("{} cannot be the key of a dictionary", to_string(key)));
        return dictionary_of(types, key, parse(text.substr(arrow + 2)));
    }
    if (text.ends_with("[]")) return array_of(types, parse(text.substr(0, text.size() - 2)));
    if (!text.ends_with('?')) return type_of(named_type(text, types));

    const ValueType handle = parse(text.substr(0, text.size() - 1));
    if (handle.kind != Kind::Object) throw Error(fmt::format("{} cannot be null, so it takes no ?", to_string(handle)));
    return type_of(*handle.accepts, true);
}

/// Splits `Critter? by` before its last word.
std::pair<std::string_view, std::string_view> type_and_name(std::string_view text) {
    text = trim(text);
    const std::size_t end = text.find_last_of(" \t&?]");
    if (end == std::string_view::npos || end + 1 == text.size())
        throw Error(fmt::format("expected a type and a name, not \"{}\"", text));
    return {trim(text.substr(0, end + 1)), text.substr(end + 1)};
}

Parameter parse_parameter(std::string_view text, Registry& types) {
    Parameter parameter;
    if (const std::size_t equals = text.find(" = "); equals != std::string_view::npos) {
        parameter.optional = true;
        parameter.fallback = trim(text.substr(equals + 3));
        text = text.substr(0, equals);
    }
    auto [type, name] = type_and_name(text);
    if (!is_identifier(name)) throw Error(fmt::format("\"{}\" is not a name", name));
    parameter.name = name;
    parameter.by_reference = type.ends_with('&');
    parameter.type = parse_type(type.substr(0, type.size() - (parameter.by_reference ? 1 : 0)), types);
    return parameter;
}

} // namespace

void declare_value_types(Registry& types) {
    declare_plain<bool>(types, "bool", Storage::Bool);
    declare_plain<std::int8_t>(types, "int8", Storage::I8);
    declare_plain<std::int16_t>(types, "int16", Storage::I16);
    declare_plain<std::int32_t>(types, "int32", Storage::I32);
    declare_plain<std::int64_t>(types, "int64", Storage::I64);
    declare_plain<std::uint8_t>(types, "uint8", Storage::U8);
    declare_plain<std::uint16_t>(types, "uint16", Storage::U16);
    declare_plain<std::uint32_t>(types, "uint32", Storage::U32);
    declare_plain<std::uint64_t>(types, "uint64", Storage::U64);
    declare_plain<float>(types, "float32", Storage::F32);
    declare_plain<double>(types, "float64", Storage::F64);
    declare_plain<Name>(types, "hstring");
    declare_plain<Ident>(types, "ident");
    declare_plain<MapCell>(types, "mpos");
    declare_plain<MapSize>(types, "msize");
    declare_plain<Direction>(types, "mdir");
    declare_plain<Timespan>(types, "timespan");
    declare_plain<Instant>(types, "nanotime");
    types.declare("string", Kind::String);
    types.declare("any", Kind::Nil);
}

TypeInfo& declare_enum(Registry& types, std::string name, std::vector<Enumerator> enumerators) {
    TypeInfo& type = types.declare(std::move(name), Kind::Int);
    type.storage = Storage::I32;
    type.size = type.alignment = sizeof(std::int32_t);
    type.enumerators = std::move(enumerators);
    return type;
}

ValueType array_of(Registry& types, const ValueType& item) {
    const std::string name = to_string(item);
    return container(types, item.accepts->key ? "array<" + name + ">" : name + "[]", std::nullopt, item);
}

ValueType dictionary_of(Registry& types, const ValueType& key, const ValueType& item) {
    return container(types, to_string(key) + "=>" + to_string(item), key, item);
}

bool is_value_type(const ValueType& type) {
    if (type.kind != Kind::Table) return type.kind != Kind::Object;
    return is_value_type(*type.accepts->item) && (!type.accepts->key || is_value_type(*type.accepts->key));
}

const TypeInfo& named_type(std::string_view name, const Registry& types) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 4> kAliases{
        {{"int", "int32"}, {"uint", "uint32"}, {"float", "float32"}, {"double", "float64"}}};
    for (const auto& [alias, meaning] : kAliases)
        if (name == alias) name = meaning;
    if (const TypeInfo* type = types.find(name)) return *type;

    std::vector<std::string> names;
    for (const TypeInfo& type : types.all())
        if (is_identifier(type.name)) names.push_back(type.name);
    throw Error(fmt::format("unknown type \"{}\"{}", name, did_you_mean(name, names)));
}

ValueType parse_type(std::string_view text, Registry& types) { return parse_nested_type(text, types, 0); }

void parse_parameters(std::string_view text, Registry& types, Method& method) {
    if (trim(text).empty()) return;
    for (const std::string_view part : split(text, ',')) {
        if (method.variadic) throw Error("nothing may follow ...");
        method.variadic = trim(part) == "...";
        if (method.variadic) continue;
        Parameter parameter = parse_parameter(part, types);
        if (std::ranges::count(method.parameters, parameter.name, &Parameter::name) > 0)
            throw Error(fmt::format("duplicate parameter \"{}\"", parameter.name));
        method.parameters.push_back(std::move(parameter));
    }
}

Method parse_signature(std::string_view text, Registry& types) {
    text = trim(text);
    const std::size_t open = text.find('(');
    if (open == std::string_view::npos || !text.ends_with(')'))
        throw Error("expected a name, and its parameters between ( and )");
    const auto [result, name] = type_and_name(text.substr(0, open));
    Method method{.name = std::string(name)};
    if (result != "void") method.result = parse_type(result, types);
    parse_parameters(text.substr(open + 1, text.size() - open - 2), types, method);
    return method;
}

std::string to_string(const Method& method) {
    std::vector<std::string> parameters;
    for (const Parameter& parameter : method.parameters)
        parameters.push_back(to_string(parameter.type) + (parameter.by_reference ? "&" : "") +
                             (parameter.name.empty() ? "" : " " + parameter.name) +
                             (parameter.fallback.empty() ? "" : " = " + parameter.fallback));
    if (method.variadic) parameters.emplace_back("...");
    return fmt::format("{} {}({})", method.result ? to_string(*method.result) : "void", method.name,
                       fmt::join(parameters, ", "));
}

bool have_same_signature(const Method& left, const Method& right) {
    const auto are_same = [](const Parameter& one, const Parameter& other) {
        return one.type == other.type && one.by_reference == other.by_reference;
    };
    return left.result == right.result && std::ranges::equal(left.parameters, right.parameters, are_same);
}

} // namespace tutti
