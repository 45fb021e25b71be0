#include "lua/schema_reader.h"

#include "reflect/members.h"

#include <tutti/asset.h>

#include <algorithm>

#include <fmt/format.h>

namespace tutti::lua {
namespace {

struct NoNodes final : NodeTypes {
    const TypeInfo* type_of(NodeId) const override { return nullptr; }
};

class Declarations {
public:
    /// A base goes before its heir. What the heir declares again keeps its place, and any comments that it lacks.
    void add(const Code& file, bool is_base) {
        for (Declaration declared : file.facts.declarations) {
            if (is_base) declared.line = 0;
            const auto [index, is_new] = index_of_.emplace(declared.path, all_.size());
            if (is_new) all_.emplace_back();
            Declaration& earlier = all_[index->second];
            if (declared.tooltip.empty()) declared.tooltip = earlier.tooltip;
            if (!declared.range) declared.range = earlier.range;
            if (declared.choices.empty()) declared.choices = earlier.choices;
            if (declared.formerly.empty()) declared.formerly = earlier.formerly;
            earlier = std::move(declared);
        }
    }

    const Declaration* find(std::string_view path) const {
        const auto found = index_of_.find(path);
        return found == index_of_.end() ? nullptr : &all_[found->second];
    }

    /// A key that the source does not show, as one made in a loop, goes with its group, or else last.
    std::size_t order_of(std::string_view path) const {
        if (const Declaration* declared = find(path)) return declared - all_.data();
        return path.find('/') == std::string_view::npos ? all_.size() : order_of(path.substr(0, path.rfind('/')));
    }

    int line_of(std::string_view path) const { return order_of(path) < all_.size() ? all_[order_of(path)].line : 0; }

private:
    std::vector<Declaration> all_;
    TextMap<std::size_t> index_of_;
};

const std::string& path_of(const Value& finding) { return finding.table().find("path")->as<std::string>(); }

void set_type(Variable& variable, const Table& finding, bool is_integer, const Registry& types) {
    variable.type.array = finding.find("array") != nullptr;
    if (const Value* marker = finding.find("marker")) {
        variable.type.accepts = types.find(marker->as<std::string>());
        variable.type.kind = variable.type.accepts->kind;
        if (variable.type.array) variable.initial = Table();
        return;
    }
    variable.initial = *finding.find("value");
    const Values items = variable.type.array ? variable.initial.table().items : Values{variable.initial};
    variable.type.kind = items.front().kind();
    if (variable.type.kind == Kind::Number && is_integer &&
        conform(variable.initial, {Kind::Int, variable.type.array}, NoNodes()))
        variable.type.kind = Kind::Int;
    if (variable.type.kind == Kind::Asset) {
        const TypeInfo*& common = variable.type.accepts = items.front().as<Asset>()->type;
        for (const Value& item : items)
            while (!item.as<Asset>()->type->is_a(*common)) common = common->base;
    }
}

void annotate(Variable& variable, const Declaration& declared) {
    variable.tooltip = declared.tooltip;
    variable.range = declared.range;
    variable.choices = declared.choices;
    // A former name is one in the same group, or a whole path.
    const std::string group = variable.path.substr(0, variable.path.rfind('/') + 1);
    for (std::string former : declared.formerly) {
        std::ranges::replace(former, '.', '/');
        if (!group.empty()) variable.formerly.push_back(group + former);
        variable.formerly.push_back(former);
    }
}

/// The members of a group that was renamed were at its former path.
void inherit_former_paths(Variable& variable, const Declarations& declarations) {
    const std::string& path = variable.path;
    for (std::size_t end = path.find('/'); end != std::string::npos; end = path.find('/', end + 1))
        if (const Declaration* group = declarations.find(std::string_view(path).substr(0, end)))
            for (const std::string& former : group->formerly)
                variable.formerly.push_back(path.substr(0, group->path.rfind('/') + 1) + former + path.substr(end));
}

} // namespace

void read_schema(const Table& findings, const Code& code, const CodeStore& store, const Registry& types,
                 Script& script) {
    Declarations declarations;
    for (const Value& base : findings.find("bases")->table().items)
        if (const Code* file = store.find_module_file(base.as<std::string>())) declarations.add(*file, true);
    declarations.add(code, false);

    Values found = findings.find("variables")->table().items;
    std::ranges::sort(found, {}, [&](const Value& finding) {
        return std::pair(declarations.order_of(path_of(finding)), std::string_view(path_of(finding)));
    });

    for (const Value& finding : found) {
        Variable variable{.path = path_of(finding), .line = declarations.line_of(path_of(finding))};
        if (const Value* refusal = finding.table().find("refusal")) {
            script.problems.push_back(
                {script.path, variable.line,
                 fmt::format("\"{}\" is not exported, because {}; start its name with _ if it is private",
                             variable.path, refusal->as<std::string>()),
                 Severity::Warning});
            continue;
        }
        const Declaration* declared = declarations.find(variable.path);
        set_type(variable, finding.table(), declared && declared->integer, types);
        if (declared) annotate(variable, *declared);
        inherit_former_paths(variable, declarations);
        script.schema.variables.push_back(std::move(variable));
    }

    for (const Value& name : findings.find("functions")->table().items)
        script.schema.functions.push_back(name.as<std::string>());
    for (const auto& [key, unused] : findings.find("keys")->table().entries)
        script.keys.emplace_back(key.as<std::string>(), declarations.line_of(key.as<std::string>()));
}

} // namespace tutti::lua
