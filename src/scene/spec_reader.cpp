#include "scene/spec_reader.h"

#include "core/suggest.h"
#include "scene/query.h"

#include <algorithm>

#include <fmt/format.h>

namespace tutti {
namespace {

/// The first script that declares a name has it; failing that, the first that once did.
std::optional<VariableSetting> declaration_of(const std::string& path, const NodeSpec& spec) {
    for (const bool formerly : {false, true})
        for (std::size_t script = 0; script < spec.scripts.size(); ++script)
            for (const Variable& variable : spec.scripts[script]->schema.variables)
                if (formerly ? std::ranges::count(variable.formerly, path) > 0 : variable.path == path)
                    return VariableSetting{{}, script, &variable};
    return std::nullopt;
}

std::vector<std::string> variable_paths(const NodeSpec& spec) {
    std::vector<std::string> paths;
    for (const Script* script : spec.scripts)
        for (const Variable& variable : script->schema.variables) paths.push_back(variable.path);
    return paths;
}

/// As far as can be told without a declaration.
bool refers_to_nodes(const Element& element) {
    if (element.shape == Element::Shape::Array)
        return !element.children.empty() && std::ranges::all_of(element.children, [](const Element& item) {
            return item.shape == Element::Shape::Scalar && refers_to_nodes(item);
        });
    try {
        return element.scalar.kind() == Kind::String &&
               Query::parse(element.scalar.as<std::string>()).origin != Query::Origin::Asker;
    } catch (const Error&) {
        return false;
    }
}

} // namespace

std::vector<std::string> SpecReader::keys() {
    return {"scripts", "enabled", "tags", "interacts_with", "fields", "vars"};
}

void SpecReader::read(const Element& table, std::uint32_t depth, NodeSpec& spec) const {
    if (const Element* scripts = table.find("scripts"))
        for (const Element* path : errors_.texts(*scripts)) read_script(*path, spec);
    if (const Element* enabled = table.find("enabled")) spec.enabled = errors_.flag(*enabled).value_or(true);
    if (const Element* tags = table.find("tags"))
        for (const Element* tag : errors_.texts(*tags)) spec.tags.push_back(tag->scalar.as<std::string>());
    if (const Element* partners = table.find("interacts_with"))
        for (const Element* partner : errors_.texts(*partners))
            if (const auto text = query(*partner))
                spec.interacts_with.push_back({*text, errors_.file(), partner->line, depth});
    if (const Element* fields = table.find("fields"); fields && errors_.is_table(*fields))
        for (const Element& field : fields->children) read_field(field, depth, spec);
    if (const Element* variables = table.find("vars"); variables && errors_.is_table(*variables)) {
        const SpecReader values(misfits_, notes_, misfits_, project_, assets_, scripts_);
        for (const Element& variable : variables->children) values.read_variable(variable, variable.key, depth, spec);
    }
}

void SpecReader::read_script(const Element& path, NodeSpec& spec) const {
    std::string file;
    const auto resolve = [&] {
        file = ProjectFiles::normalize(path.scalar.as<std::string>());
        if (!scripts_.knows(file)) file = project_.files.resolve(file);
    };
    if (!errors_.attempt(path.line, resolve)) return;
    spec.script_paths.push_back(file);
    const Script* script = scripts_.knows(file) || project_.files.exists(file) ? &scripts_.script(file) : nullptr;
    if (!script) notes_.report(path.line, project_.files.describe_missing(file));
    if (script && script->loaded)
        spec.scripts.push_back(script);
    else
        spec.lost_script = true;
}

void SpecReader::read_field(const Element& element, std::uint32_t depth, NodeSpec& spec) const {
    const Field* field = spec.type->find_field(element.key);
    if (!field) {
        const std::string advice = declaration_of(element.key, spec)
                                       ? "; it is a variable, so put it in `vars`"
                                       : did_you_mean(element.key, field_names(*spec.type));
        return errors_.report(element.line,
                              fmt::format("{} has no field \"{}\"{}", spec.type->name, element.key, advice));
    }
    if (!field->set) return errors_.report(element.line, fmt::format("{} is read-only", field->name));
    if (auto given = value(element, field->type, field->name))
        spec.fields.push_back({{std::move(*given), errors_.file(), element.line, depth, element.key}, field});
}

void SpecReader::read_variable(const Element& element, const std::string& path, std::uint32_t depth,
                               NodeSpec& spec) const {
    if (auto setting = declaration_of(path, spec)) {
        auto given = value(element, setting->variable->type, path);
        if (!given) return;
        static_cast<Setting&>(*setting) = {std::move(*given), errors_.file(), element.line, depth, path};
        // A value under a former name gives way to one under the present name, wherever in its table that stands.
        const auto own = std::span(spec.variables).subspan(spec.base->variables.size());
        if (setting->variable->path == path ||
            std::ranges::count(own, setting->variable, &VariableSetting::variable) == 0)
            spec.variables.push_back(*setting);
    } else if (element.shape == Element::Shape::Table) {
        for (const Element& member : element.children) read_variable(member, path + "/" + member.key, depth, spec);
    } else if (std::ranges::any_of(variable_paths(spec), [&](auto& known) { return known.starts_with(path + "/"); })) {
        errors_.report_mismatch(element, path, "a table, since it is a group");
    } else {
        if (!spec.lost_script) note_undeclared(element, path, spec);
        if (refers_to_nodes(element))
            spec.undeclared_references.push_back({element.to_value(), errors_.file(), element.line, depth, path});
    }
}

void SpecReader::note_undeclared(const Element& element, const std::string& path, const NodeSpec& spec) const {
    const std::string advice = spec.type->find_field(path) ? "; it is a field, so put it in `fields`"
                                                           : did_you_mean(path, variable_paths(spec));
    notes_.report(element.line, fmt::format("no script of this node declares the variable \"{}\"{}", path, advice),
                  Severity::Warning);
}

std::optional<Value> SpecReader::value(const Element& element, const ValueType& type,
                                       const std::string& subject) const {
    if (type.array && element.shape == Element::Shape::Array) {
        Table array;
        for (const Element& item : element.children) {
            auto given = value(item, {type.kind, false, type.accepts}, "an item of " + subject);
            if (!given) return std::nullopt;
            array.items.push_back(std::move(*given));
        }
        return array;
    }
    if (!type.array) {
        const Value& scalar = element.scalar;
        if (type.kind == Kind::Nil) return element.to_value();
        if (component_count(type.kind) > 0) return errors_.components(element, type.kind, subject);
        if (type.kind == Kind::Number && scalar.is_numeric()) return scalar.number();
        if (type.kind == scalar.kind()) return scalar;
        if (scalar.kind() == Kind::String && (type.kind == Kind::Node || type.kind == Kind::Asset)) {
            if (scalar.as<std::string>().empty()) return Value();
            return type.kind == Kind::Node ? query(element) : asset(element, type, subject);
        }
    }
    return errors_.report_mismatch(element, subject, to_string(type)), std::nullopt;
}

std::optional<Value> SpecReader::query(const Element& element) const {
    if (!errors_.attempt(element.line, [&] { Query::parse(element.scalar.as<std::string>()); })) return std::nullopt;
    return element.scalar;
}

std::optional<Value> SpecReader::asset(const Element& element, const ValueType& type,
                                       const std::string& subject) const {
    const auto& path = element.scalar.as<std::string>();
    Asset loaded;
    if (!errors_.attempt(element.line, [&] { loaded = assets_.load(path); })) return std::nullopt;
    if (!loaded->has_value)
        notes_.report(element.line, project_.files.describe_missing(ProjectFiles::normalize(path)), Severity::Warning);

    // Only its contents could have told whether a missing TOML file is a prefab.
    const bool unknowable = !loaded->has_value && path.ends_with(".toml") && to_string(type) == "Prefab";
    if (!type.accepts || loaded->type->is_a(*type.accepts) || unknowable) return loaded;
    errors_.report(element.line,
                   fmt::format("{} takes {}, not {} \"{}\"", subject, to_string(type), loaded->type->name, path));
    return std::nullopt;
}

} // namespace tutti
