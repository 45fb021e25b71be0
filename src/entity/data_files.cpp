#include "entity/data_files.h"

#include "core/suggest.h"
#include "core/text.h"
#include "entity/typed_reader.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>

namespace tutti {
inline namespace server {
namespace {

constexpr MapSize kDefaultMapSize{200, 200};

Ref<Prototype> blank_prototype(EntityType& type, Name id) {
    Ref<Prototype> prototype(new Prototype(type, id));
    if (type.category == Category::Map) prototype->set(*type.find_property("Size"), kDefaultMapSize);
    if (type.category == Category::Item) prototype->set(*type.find_property("Count"), 1);
    return prototype;
}

bool is_in_range(const Property& property, const Value& value, const EntityType& type) {
    if (type.category != Category::Map || property.name != "Size") return !property.is_positive || value.number() >= 1;
    return value.as<MapSize>().width >= 1 && value.as<MapSize>().height >= 1;
}

class PrototypeReader {
public:
    PrototypeReader(const Catalogs& catalogs, Diagnostics& problems)
        : catalogs_(catalogs), names_(catalogs[0]->names), problems_(problems) {}

    void read_file(const ProjectFiles& files, const std::string& path) {
        const TypedReader reader(path, names_, problems_);
        reader.attempt(0, [&] {
            for (const Element& group : parse_toml(files.read(path), path).children) read_group(reader, group);
        });
    }

    std::vector<InitScriptUse> init_scripts;

private:
    void read_group(const TypedReader& reader, const Element& group) {
        std::vector<EntityType*> types;
        std::vector<std::string> names;
        for (Catalog* catalog : catalogs_)
            for (EntityType& type : catalog->entity_types) {
                if (type.prototype_info) names.push_back(type.name());
                if (type.prototype_info && type.name() == group.key) types.push_back(&type);
            }
        if (types.empty())
            return reader.report(group.line, fmt::format("unknown type \"{}\" of prototype{}", group.key,
                                                         did_you_mean(group.key, names)));
        if (!reader.is_table(group)) return;
        for (const Element& table : group.children) {
            if (table.shape != Element::Shape::Table || table.key.empty())
                reader.report(table.line, fmt::format("a prototype is a table with an id: [{}.<Id>]", group.key));
            else if (is_first_of_its_id(reader, group.key, table))
                read_prototype(reader, table, types);
        }
    }

    bool is_first_of_its_id(const TypedReader& reader, const std::string& type, const Element& table) {
        const auto [known, is_new] = places_.try_emplace(type + '.' + table.key, Place{reader.file(), table.line});
        if (!is_new)
            reader.report(table.line, fmt::format("duplicate prototype {}; the first is at {}:{}", known->first,
                                                  known->second.file, known->second.line));
        return is_new;
    }

    void read_prototype(const TypedReader& reader, const Element& table, std::span<EntityType* const> types) {
        const Name id = names_.intern(table.key);
        for (EntityType* type : types) type->prototypes[id.interned] = blank_prototype(*type, id);
        for (const Element& entry : table.children) {
            bool is_known = false;
            for (EntityType* type : types) {
                const Property* property = type->find_property(entry.key);
                if (property) read_value(reader, entry, *property, *type->find_prototype(id));
                is_known |= property != nullptr;
            }
            if (is_known) continue;
            std::vector<std::string> names;
            for (const EntityType* type : types)
                for (const Property& property : type->properties) names.push_back(property.name);
            reader.report(entry.line, fmt::format("unknown property \"{}\" of {}{}", entry.key, types[0]->name(),
                                                  did_you_mean(entry.key, names)));
        }
    }

    void read_value(const TypedReader& reader, const Element& entry, const Property& property, Prototype& prototype) {
        if (property.is_virtual)
            return reader.report(entry.line, fmt::format("{} is Virtual, so it has no value to give", property.name));
        std::optional<Value> value = reader.read(entry, *property.type, property.name);
        if (!value) return;
        if (!is_in_range(property, *value, prototype.type))
            return reader.report(entry.line, fmt::format("{} must be at least 1", property.name));
        if (property.name == "InitScript" && property.place.is_builtin() && value->as<Name>())
            init_scripts.push_back({&prototype.type, to_string(*value), {reader.file(), entry.line}});
        prototype.set(property, std::move(*value));
    }

    const Catalogs& catalogs_;
    Names& names_;
    Diagnostics& problems_;
    std::map<std::string, Place> places_;
};

void read_setting(const TypedReader& reader, const Element& element, const std::string& key, const Catalogs& catalogs) {
    if (element.shape == Element::Shape::Table) {
        for (const Element& child : element.children)
            read_setting(reader, child, key.empty() ? child.key : key + '.' + child.key, catalogs);
        return;
    }
    bool is_known = false;
    std::vector<std::string> names;
    for (Catalog* catalog : catalogs)
        for (Setting& setting : catalog->settings) {
            names.push_back(setting.name);
            if (setting.name != key) continue;
            is_known = true;
            if (auto value = reader.read(element, *setting.type.accepts, key)) setting.value = std::move(*value);
        }
    if (!is_known)
        reader.report(element.line, fmt::format("undeclared setting \"{}\"{}", key, did_you_mean(key, names)));
}

} // namespace

std::vector<InitScriptUse> read_prototypes(const ProjectFiles& files, std::span<const std::string> paths,
                                           const Catalogs& catalogs, Diagnostics& problems) {
    for (Catalog* catalog : catalogs) {
        const Name id = catalog->names.intern("Default");
        for (EntityType& type : catalog->entity_types) {
            type.blank = blank_prototype(type, {});
            if (type.prototype_info) type.prototypes[id.interned] = blank_prototype(type, id);
        }
    }
    PrototypeReader reader(catalogs, problems);
    for (const std::string& path : paths)
        if (equal_ignoring_case(split(path, '/').front(), "protos") && ProjectFiles::has_extension(path, ".toml"))
            reader.read_file(files, path);
    return std::move(reader.init_scripts);
}

void read_settings(const Project& project, const Catalogs& catalogs, Diagnostics& problems) {
    const TypedReader reader(kSettingsFile, catalogs[0]->names, problems);
    if (const Element* table = project.document.find("settings"); table && reader.is_table(*table))
        read_setting(reader, *table, "", catalogs);
}

} // namespace server
} // namespace tutti
