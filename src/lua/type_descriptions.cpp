#include "lua/type_descriptions.h"

namespace tutti::lua {
namespace {

int number(auto enumerator) { return static_cast<int>(enumerator); }

/// How a value lies in a DirectCell. A record has its fields' offsets, and the bytes of its defaults.
Table describe_layout(const ValueType& type, Storage storage) {
    Table layout{.entries{{"kind", name_of(type.kind)}, {"storage", number(storage)}}};
    if (type.kind != Kind::Table) return layout;

    DirectCell cell{};
    void* record = type.accepts->construct(&cell);
    Table members;
    for (const Field& field : type.accepts->fields) {
        Table member = describe_layout(field.type, field.storage);
        member.entries.emplace_back("name", field.name);
        member.entries.emplace_back("offset", static_cast<std::byte*>(field.address(record)) - cell.bytes);
        members.items.emplace_back(std::move(member));
    }
    layout.entries.emplace_back("fields", std::move(members));
    layout.entries.emplace_back("bytes", std::string_view(reinterpret_cast<char*>(cell.bytes), type.accepts->size));
    return layout;
}

/// Whether Lua can load and store every field, if this is a record.
bool is_open(const ValueType& type) {
    return type.kind != Kind::Table || std::ranges::all_of(type.accepts->fields, [](const Field& field) {
               const bool is_node = field.type.kind == Kind::Node && !field.type.accepts;
               return field.address && !field.direct_set && (field.storage != Storage::Opaque || is_node);
           });
}

/// Nil if the method has to be called with Values.
Value describe_direct_call(const Method& method) {
    if (!method.direct || method.reach > Reach::Ancestors || (method.result && !is_open(*method.result)) ||
        !std::ranges::all_of(method.parameters, is_open, &Parameter::type))
        return {};
    Table call;
    for (const Parameter& parameter : method.parameters)
        call.items.emplace_back(describe_layout(parameter.type, parameter.storage));
    if (method.result) call.entries.emplace_back("result", describe_layout(*method.result, method.result_storage));
    return call;
}

Table describe_fields(const TypeInfo& type, Backend& backend) {
    const bool is_transform = &type == &backend.simulation.project.types.get<Node3D>();
    Table described;
    for (const Field& field : type.fields) {
        described.items.emplace_back(Table{.entries{{"id", backend.fields.size()},
                                                    {"name", field.name},
                                                    {"kind", name_of(field.type.kind)},
                                                    {"array", field.type.array},
                                                    {"storage", number(field.storage)},
                                                    {"setter", field.direct_set != nullptr},
                                                    {"transform", is_transform},
                                                    {"reach", number(field.reach)}}});
        backend.fields.push_back({&type, &field});
    }
    return described;
}

Table describe_methods(const TypeInfo& type, Backend& backend) {
    Table described;
    for (const Method& method : type.methods) {
        described.items.emplace_back(Table{.entries{{"id", backend.methods.size()},
                                                    {"name", method.name},
                                                    {"const", method.is_const},
                                                    {"reach", number(method.reach)},
                                                    {"direct", describe_direct_call(method)}}});
        backend.methods.push_back({&type, &method});
    }
    return described;
}

} // namespace

void describe_types(Backend& backend) {
    const Registry& registry = backend.simulation.project.types;
    Table types;
    Table modules;
    Table absent_modules;
    for (const TypeInfo& type : registry.all()) {
        if (type.make_module)
            modules.entries.emplace_back(type.name, describe_methods(type, backend));
        else if (type.kind != Kind::Table) // A record is a plain table to scripts.
            types.entries.emplace_back(type.index,
                                       Table{.entries{{"name", type.name},
                                                      {"base", type.base ? Value(type.base->index) : Value()},
                                                      {"watched", type.is_watched},
                                                      {"fields", describe_fields(type, backend)},
                                                      {"methods", describe_methods(type, backend)}}});
    }
    for (const Registry::Absence& absence : registry.absences())
        if (absence.kind == Kind::Object && !registry.find(absence.name))
            absent_modules.entries.emplace_back(absence.name, absence.reason);
    backend.type_descriptions = Table{.entries{
        {"all", std::move(types)}, {"modules", std::move(modules)}, {"absent_modules", std::move(absent_modules)}}};
}

} // namespace tutti::lua
