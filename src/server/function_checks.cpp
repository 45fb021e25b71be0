#include "server/function_checks.h"

#include "core/around.h"
#include "core/suggest.h"
#include "reflect/declared.h"
#include "server/world/creation.h"

#include <algorithm>
#include <filesystem>
#include <map>

#include <fmt/format.h>

namespace tutti {
inline namespace server {
namespace {

constexpr std::size_t kMostAdminArguments = 3;

bool is_admin_signature(const ScriptFunction& function) {
    std::span<const Parameter> rest = function.parameters;
    if (!rest.empty() && (takes(rest[0], "Player") || takes(rest[0], "Critter"))) rest = rest.subspan(1);
    const auto all_take = [&](std::string_view type) {
        return std::ranges::all_of(rest, [&](const Parameter& parameter) { return takes(parameter, type); });
    };
    return !function.result && rest.size() <= kMostAdminArguments && (all_take("int32") || all_take("any"));
}

bool can_cross_languages(const ValueType& type, const Catalog& catalog) {
    if (!type.accepts) return false;
    if (type.kind != Kind::Table) return type.kind != Kind::Object || type.accepts->is_a(catalog.entity);
    return can_cross_languages(*type.accepts->item, catalog) &&
           (!type.accepts->key || is_value_type(*type.accepts->key));
}

/// What a function of its role must be, if it is not.
std::optional<std::string_view> broken_rule(const ScriptFunction& function, const Catalog& catalog) {
    const auto unless = [&](bool holds, std::string_view rule) {
        return holds && function.is_global ? std::nullopt : std::optional(rule);
    };
    const auto is_passable = [&](const Parameter& parameter) {
        return !parameter.by_reference && can_cross_languages(parameter.type, catalog);
    };
    switch (function.role) {
    case Role::ModuleInit:
        return unless(!function.result && function.parameters.empty(), "a global void function with no parameters");
    case Role::Test: return unless(function.parameters.empty(), "a global function with no parameters");
    case Role::AdminRemoteCall:
        return unless(is_admin_signature(function), "a global void function that takes an optional Player or Critter, "
                                                    "and then up to three int or up to three any");
    case Role::InvokeEntry:
        return unless(std::ranges::all_of(function.parameters, is_passable),
                      "a global function that takes only values and entities, and none by &");
    default: return std::nullopt;
    }
}

Role role_of(const RemoteCall& call) {
    return call.runs_on == Side::Server ? Role::ServerRemoteCall : Role::ClientRemoteCall;
}

/// It is in the namespace that the declaring file is named for.
Method handler_of(const RemoteCall& call, const Catalog& catalog) {
    Method handler = call.signature;
    handler.name = std::filesystem::path(call.place.file).stem().string() + "::" + call.signature.name;
    if (call.runs_on == Side::Server)
        handler.parameters.insert(handler.parameters.begin(),
                                  {.type = type_of(*catalog.types.find("Player")), .name = "player"});
    return handler;
}

bool is_declared(const ScriptFunction& handler, const Catalog& catalog) {
    return std::ranges::any_of(catalog.remote_calls, [&](const RemoteCall& call) {
        return role_of(call) == handler.role && handler_of(call, catalog).name == handler.name;
    });
}

void check_remote_calls(const Compiled& compiled, const Catalog& catalog, Diagnostics& problems) {
    std::multimap<std::string_view, const ScriptFunction*> undeclared;
    for (const ScriptFunction& function : compiled.functions)
        if (function.role == Role::ServerRemoteCall || function.role == Role::ClientRemoteCall)
            undeclared.emplace(function.name, &function);

    for (const RemoteCall& call : catalog.remote_calls) {
        const Method wanted = handler_of(call, catalog);
        const std::string spelled = fmt::format("[[{}]] {}", name_of(role_of(call)), to_string(wanted));
        bool is_handled = false;
        for (auto [next, end] = undeclared.equal_range(wanted.name); next != end;) {
            const ScriptFunction& function = *next->second;
            // A call may have one name in both directions.
            const bool is_its = function.role == role_of(call) || !is_declared(function, catalog);
            if (is_its &&
                (function.role != role_of(call) || !function.is_global || !have_same_signature(function, wanted)))
                problems.push_back({function.file, function.line,
                                    fmt::format("[[{}]] {} differs from its declaration, and must be {}",
                                                name_of(function.role), function.name, spelled)});
            is_handled |= is_its;
            next = is_its ? undeclared.erase(next) : std::next(next);
        }
        if (!is_handled && call.runs_on == catalog.side && compiled.has_all_functions)
            problems.push_back({call.place.file, call.place.line,
                                fmt::format("the remote call {} has no handler: {}", call.signature.name, spelled)});
    }
    for (const auto& [name, function] : undeclared)
        problems.push_back({function->file, function->line,
                            fmt::format("[[{}]] {} has no declaration: `///@ RemoteCall {} ...` in the file that its "
                                        "namespace is named for",
                                        name_of(function->role), name,
                                        function->role == Role::ServerRemoteCall ? "Server" : "Client")});
}

} // namespace

void check_functions(const Compiled& compiled, const Catalog& catalog, Diagnostics& problems) {
    for (const ScriptFunction& function : compiled.functions)
        if (const auto rule = broken_rule(function, catalog))
            problems.push_back({function.file, function.line,
                                fmt::format("[[{}]] {} must be {}", name_of(function.role), function.name, *rule)});
    check_remote_calls(compiled, catalog, problems);
}

void check_init_scripts(const Compiled& server, std::span<const InitScriptUse> uses, Diagnostics& problems) {
    if (!server.has_all_functions) return;
    std::map<const EntityType*, std::set<std::string>> scripts;
    for (const InitScriptUse& use : uses) {
        const auto [entry, is_new] = scripts.try_emplace(use.type);
        std::set<std::string>& names = entry->second;
        if (is_new)
            for (const ScriptFunction& function : server.functions)
                if (is_init_script(function, *use.type)) names.insert(function.name);
        if (names.contains(use.function)) continue;
        problems.push_back({use.place.file, use.place.line,
                            fmt::format("InitScript: there is no void {}({}, bool) without a role{}", use.function,
                                        use.type->name(), did_you_mean(use.function, around(names, use.function)))});
    }
}

} // namespace server
} // namespace tutti
