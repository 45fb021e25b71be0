#include "reflect/members.h"

#include "core/suggest.h"

#include <tutti/asset.h>
#include <tutti/registry.h>

#include <cmath>

#include <fmt/format.h>

namespace tutti {
namespace {

const TypeInfo* referred_type(const Value& value, const NodeTypes& nodes) {
    if (value.kind() == Kind::Node) return nodes.type_of(value.as<NodeId>());
    return value.kind() == Kind::Asset ? value.as<Asset>()->type : nullptr;
}

bool conform_array(Value& value, const ValueType& item_type, const NodeTypes& nodes) {
    if (value.kind() != Kind::Table || !value.table().entries.empty()) return false;
    Table array = value.table();
    for (Value& item : array.items)
        if (!conform(item, item_type, nodes)) return false;
    value = std::move(array);
    return true;
}

std::string describe(const Value& value, const ValueType& wanted, const NodeTypes& nodes) {
    if (const TypeInfo* type = referred_type(value, nodes)) return type->name;
    if (wanted.array && value.kind() == Kind::Table) {
        const ValueType item_type{wanted.kind, false, wanted.accepts};
        for (Value item : value.table().items)
            if (!conform(item, item_type, nodes)) return "an array that holds " + describe(item, item_type, nodes);
    }
    if (value.is_numeric()) return fmt::format("{} {}", name_of(value.kind()), to_string(value));
    return std::string(name_of(value.kind()));
}

void require(Value& value, const ValueType& type, std::string_view subject, const NodeTypes& nodes) {
    if (!conform(value, type, nodes)) throw Error(describe_mismatch(subject, type, value, nodes));
}

} // namespace

std::vector<std::string> field_names(const TypeInfo& type) {
    std::vector<std::string> names;
    for (const TypeInfo* level : type.levels())
        for (const Field& field : level->fields) names.push_back(field.name);
    return names;
}

bool conform(Value& value, const ValueType& type, const NodeTypes& nodes) {
    if (type.array) return conform_array(value, {type.kind, false, type.accepts}, nodes);
    if (type.kind == Kind::Node || type.kind == Kind::Asset) {
        const TypeInfo* referred = type.accepts ? referred_type(value, nodes) : nullptr;
        return value.is_nil() || (value.kind() == type.kind && (!referred || referred->is_a(*type.accepts)));
    }
    if (type.kind == Kind::Number && value.kind() == Kind::Int) value = value.number();
    if (type.kind == Kind::Int && value.kind() == Kind::Number) {
        const double number = value.number();
        if (number == std::floor(number) && std::abs(number) < 0x1p63) value = static_cast<std::int64_t>(number);
    }
    return type.kind == Kind::Nil || value.kind() == type.kind;
}

std::string describe_mismatch(std::string_view subject, const ValueType& type, const Value& value,
                              const NodeTypes& nodes) {
    return fmt::format("{} takes {}, not {}", subject, to_string(type), describe(value, type, nodes));
}

void set_field(const Field& field, void* object, Value value, const NodeTypes& nodes) {
    if (!field.set) throw Error(fmt::format("{} is read-only", field.name));
    require(value, field.type, field.name, nodes);
    naming_field(field, [&] { field.set(object, value); });
}

void set_item(const Field& field, void* object, std::size_t index, Value value, const NodeTypes& nodes) {
    // A property has no items of its own, so it is read and written whole.
    Table whole = field.size ? Table() : field.get(object).table();
    const std::size_t size = field.size ? field.size(object) : whole.items.size();
    const bool removes = value.is_nil() && index + 1 == size;
    if (value.is_nil() && index >= size) return;
    if (index > size) throw Error(fmt::format("{} has {} items, so there is no item {}", field.name, size, index + 1));
    if (!removes) require(value, {field.type.kind, false, field.type.accepts}, "an item of " + field.name, nodes);

    const std::size_t new_size = removes ? index : std::max(size, index + 1);
    if (!field.size) {
        whole.items.resize(new_size);
        if (!removes) whole.items[index] = std::move(value);
        return set_field(field, object, std::move(whole), nodes);
    }
    field.resize(object, new_size);
    try {
        if (!removes) naming_field(field, [&] { field.set_item(object, index, value); });
    } catch (const Error&) {
        field.resize(object, size);
        throw;
    }
}

Table complete_record(const TypeInfo& type, const Table& given, const NodeTypes& nodes) {
    if (!given.items.empty()) throw Error(fmt::format("the fields of {} go by name", type.name));
    std::vector<std::max_align_t> memory(type.size / sizeof(std::max_align_t) + 1);
    const std::unique_ptr<void, void* (*)(void*)> object(type.construct(memory.data()), type.destruct);
    for (const auto& [key, value] : given.entries) {
        const std::string name = key.kind() == Kind::String ? key.as<std::string>() : to_string(key);
        const Field* field = type.find_field(name);
        if (!field)
            throw Error(
                fmt::format("{} has no field \"{}\"{}", type.name, name, did_you_mean(name, field_names(type))));
        set_field(*field, object.get(), value, nodes);
    }
    return detail::read_record(type, object.get());
}

Value call_method(const Method& method, void* object, Values& arguments, const NodeTypes& nodes) {
    const std::size_t count = method.parameters.size();
    while (arguments.size() > count && !method.variadic && arguments.back().is_nil()) arguments.pop_back();
    if (arguments.size() > count && !method.variadic)
        throw Error(
            fmt::format("{} takes {} argument{}, not {}", method.name, count, count == 1 ? "" : "s", arguments.size()));
    if (arguments.size() < count) arguments.resize(count);

    for (std::size_t index = 0; index < count; ++index) {
        const Parameter& parameter = method.parameters[index];
        Value& argument = arguments[index];
        if (parameter.type.kind == Kind::Table && parameter.type.accepts && argument.kind() == Kind::Table)
            argument = complete_record(*parameter.type.accepts, argument.table(), nodes);
        if ((parameter.optional && argument.is_nil()) || conform(argument, parameter.type, nodes)) continue;
        const std::string subject = fmt::format("argument {} of {}", index + 1, method.name);
        throw Error(describe_mismatch(subject, parameter.type, argument, nodes));
    }
    return method.invoke(object, arguments);
}

} // namespace tutti
