#include "dialect/dialect.h"

#include "dialect/code_pass.h"
#include "dialect/spelling.h"

namespace tutti::as {
namespace {

using AssignedFields = std::unordered_map<const Function*, std::set<const Variable*>>;

bool could_be_init_script(const Function& function) {
    return !function.owner && function.result.is(Sort::Void) && function.inputs.size() == 2 &&
           function.inputs[0].type.is(Sort::Entity) && function.inputs[1].type.is(Sort::Bool);
}

void check_field_is_set(const Variable& field, const TypeDef& owner, const AssignedFields& assigned) {
    const Declarator& declarator = *field.declarator;
    if (!field.type.is_never_null() || field.type.is_container() || declarator.value || declarator.arguments) return;
    const auto sets_it = [&](const Function* constructor) {
        return !constructor->syntax->body || assigned.at(constructor).contains(&field);
    };
    const Symbol* const constructors = owner.members.find(kConstructors);
    if (constructors && std::ranges::all_of(constructors->functions, sets_it)) return;
    field.source->report(
        declarator.name,
        R"(the field "{0}" needs an initializer or a value in every constructor, as {1} is never null; )"
        R"(or declare it as "{1}?")",
        field.name, to_string(field.type));
}

// The compiler would put the first value of a constant wherever it is used, and miss the one that is set later.
void keep_from_folding(const Variable& global) {
    if (!global.type.is_primitive()) return;
    const std::string zero = zero_of(global.type);
    if (const std::optional<Expr>& value = global.declarator->value)
        global.source->wrap(*value, fmt::format("{}yes ? {}(", kMark, global.type.def->lowered), ") : " + zero);
}

void lower_code(Program& program, Manifest& manifest, const Declared& declared) {
    for (const auto& [site, value] : declared.enum_values) CodePass(program, manifest, site).lower_constant(*value);
    // Before the functions, which may use a global whose type is `auto`.
    for (const auto& [site, variable, type] : declared.variables)
        CodePass(program, manifest, site).lower_initializer(*variable, *type);

    AssignedFields assigned;
    for (const auto& [site, function] : declared.functions) {
        CodePass pass(program, manifest, site);
        pass.lower_function(*function);
        if (function->syntax->form == FunctionSyntax::Form::Constructor) assigned[function] = pass.assigned_fields();
    }

    for (const auto& [site, variable, type] : declared.variables) {
        if (site.self) check_field_is_set(*variable, *site.self, assigned);
        if (manifest.has(*variable)) keep_from_folding(*variable);
    }
}

void add_problems(const Source& source, Diagnostics& all) {
    Diagnostics own = source.problems();
    std::ranges::stable_sort(own, {}, &Diagnostic::line);
    own.erase(std::unique(own.begin(), own.end()), own.end());
    std::ranges::move(own, std::back_inserter(all));
}

} // namespace

LoweredModule lower(std::span<const SourceFile> files, const DialectSetup& setup) {
    LoweredModule module;
    std::deque<ParsedFile> parsed;
    for (const SourceFile& file : files)
        if (!parsed.emplace_back(file, setup.side).source.problems().empty()) module.is_complete = false;

    Program program(setup);
    Manifest manifest(program, module);
    const Declared declared = declare(program, parsed);
    // First, and in the order of the source, which is the order of init functions with one priority.
    for (const auto& [site, function] : declared.functions)
        if (function->role != Role::None || could_be_init_script(*function)) manifest.index_of(*function);

    lower_code(program, manifest, declared);

    for (const auto& [site, function] : declared.functions)
        if (!function->owner && !manifest.has(*function)) module.other_functions.push_back(function->name);
    for (const ParsedFile& file : parsed) {
        module.files.push_back({file.source.path(), file.source.edited_text()});
        add_problems(file.source, module.problems);
    }
    module.files.push_back(manifest.generated_file());
    return module;
}

} // namespace tutti::as
