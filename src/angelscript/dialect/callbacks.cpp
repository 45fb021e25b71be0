// The functions that scripts give to the engine. They are checked here, where their names and attributes can be seen,
// and reach the engine as indices into the manifest.
#include "dialect/code_pass.h"
#include "dialect/spelling.h"
#include "reflect/declared.h"

namespace tutti::as {
namespace {

std::string describe(Method signature, const std::string& name) {
    signature.name = name;
    return to_string(signature);
}

std::string list_signatures(const TypeInfo& wanted, const std::string& name) {
    std::vector<std::string> signatures;
    signatures.reserve(wanted.methods.size());
    for (const Method& method : wanted.methods) signatures.push_back(describe(method, name));
    return fmt::to_string(fmt::join(signatures, " or "));
}

} // namespace

void CodePass::callback(const Operand& argument, const TypeInfo& wanted, const Function& api) {
    const Expr& expr = *argument.expr;
    const Role role = *wanted.role;
    const bool is_delegate = argument.functions && argument.type.def && argument.functions->front()->owner;
    if (!argument.functions || (role == Role::None && is_delegate)) return unnamed_callback(argument, wanted, api);

    const Function* const handler = choose_handler(argument, wanted, api);
    if (!handler) return source_.overwrite(expr, any_callback());
    if (is_delegate) return source_.wrap(expr, fmt::format("{}bound({},", kMark, manifest_.index_of(*handler)), ")");
    if (handler->owner)
        source_.report(
            expr.last,
            "the [[{}]] method \"{}\" is given to {} as a delegate: write Handler({}), where Handler is a funcdef",
            name_of(role), handler->name, api.name, quote(expr));
    source_.overwrite(expr, fmt::format("{}named({})", kMark, manifest_.index_of(*handler)));
}

// `SetupScript` takes any function handle, and throws for one that has no name to store.
void CodePass::unnamed_callback(const Operand& argument, const TypeInfo& wanted, const Function& api) {
    const Expr& expr = *argument.expr;
    if (!argument.type.def && !argument.pending) return;
    const bool is_lambda = argument.pending && argument.pending->lambda;
    if (*wanted.role != Role::None || !(is_lambda || argument.type.is(Sort::Funcdef))) {
        const std::string role = *wanted.role == Role::None ? "" : fmt::format("[[{}]] ", name_of(*wanted.role));
        source_.report(expr.first, "{} takes the name of the {}function, not {}", api.name, role,
                       is_lambda ? "a lambda" : fmt::format("\"{}\"", quote(expr)));
        return source_.overwrite(expr, any_callback());
    }

    if (is_lambda && !wanted.methods.empty()) {
        Function signature = program_.import(wanted.methods.front(), nullptr);
        signature.syntax = argument.pending->lambda.get();
        TypeDef funcdef{.sort = Sort::Funcdef, .name = api.name, .signature = &signature};
        funcdef.lowered = manifest_.funcdef(signature);
        deliver(argument, {{&funcdef}});
        copy(expr, {&funcdef});
    } else if (!argument.functions || argument.functions->front()->role != Role::None) {
        dereference(argument);
    }
    source_.wrap(expr, fmt::format("{}unnamed(", kMark), ")");
}

/// Null, and reported, if none of the overloads will do.
const Function* CodePass::choose_handler(const Operand& argument, const TypeInfo& wanted, const Function& api) {
    const Token* const at = argument.expr->last;
    const Role role = *wanted.role;
    Overloads handlers = *argument.functions;
    if (argument.type.def && handlers.size() > 1) {
        const Function& signature = *argument.type.def->signature;
        std::erase_if(handlers, [&](const Function* handler) { return !have_same_inputs(*handler, signature); });
    }
    const Function& named = *(handlers.empty() ? *argument.functions : handlers).front();

    std::erase_if(handlers, [&](const Function* handler) { return handler->role != role || !handler->syntax; });
    if (handlers.empty()) {
        const std::string has = named.role == Role::None ? "" : fmt::format(" but [[{}]]", name_of(named.role));
        if (role != Role::None)
            source_.report(at, "{} takes a function marked [[{}]], and \"{}\" is not{}", api.name, name_of(role),
                           named.name, has);
        else if (named.syntax)
            source_.report(at, "the [[{}]] function \"{}\" belongs to its dispatcher, and cannot be given to {}",
                           name_of(named.role), named.name, api.name);
        else
            source_.report(at, "{} takes a function of the scripts, and \"{}\" is built in", api.name, named.name);
        return nullptr;
    }

    const Function& first = *handlers.front();
    std::erase_if(handlers, [&](const Function* handler) {
        const Method signature = program_.reflect(*handler);
        const auto is_same = [&](const Method& method) { return have_same_signature(method, signature); };
        return !wanted.methods.empty() && std::ranges::none_of(wanted.methods, is_same);
    });
    if (handlers.size() == 1) return handlers.front();

    const std::string what = role == Role::None ? "function" : fmt::format("[[{}]] function", name_of(role));
    if (handlers.empty())
        source_.report(at, "the {} \"{}\" has the wrong signature for {}, which takes {}", what, first.name, api.name,
                       list_signatures(wanted, first.name));
    else
        source_.report(at, "several overloads of the {} \"{}\" fit {}; give them different names", what, first.name,
                       api.name);
    return nullptr;
}

} // namespace tutti::as
