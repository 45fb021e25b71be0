// A name may be used before it is declared, so this takes three rounds: the types, their bases, and then the
// functions and variables, whose signatures name those types.
#include "dialect/declare.h"

#include <algorithm>

namespace tutti::as {
namespace {

using Form = Declaration::Form;

class Declarer {
public:
    explicit Declarer(Program& program) : program_(program) {}

    Declared run(std::deque<ParsedFile>& files) {
        for (ParsedFile& file : files) declare_types(file.source, file.declarations, program_.root(), nullptr);
        for (const Entry& entry : entries_) link_bases(entry);
        for (const Entry& entry : entries_)
            if (!entry.syntax.bases.empty()) trace_ancestors(entry);
        for (const Entry& entry : entries_) declare_members(entry);
        inherit_members(classes_);
        return std::move(declared_);
    }

private:
    struct Entry {
        Source& source;
        const Declaration& syntax;
        Scope& scope;
        TypeDef* owner;
        TypeDef* type; ///< That it declares.
    };

    void declare_types(Source& source, std::span<const Declaration> declarations, Scope& scope, TypeDef* owner) {
        for (const Declaration& syntax : declarations) {
            if (syntax.form != Form::Function) reject_attributes(source, syntax.attributes);
            TypeDef* const type = declare_type(source, syntax, scope);
            entries_.push_back({source, syntax, scope, owner, type});
            if (syntax.form == Form::Namespace)
                declare_types(source, syntax.members, program_.add_name_space(scope, syntax.name->text), nullptr);
            else if (type)
                declare_types(source, syntax.members, type->members, type);
        }
    }

    TypeDef* declare_type(Source& source, const Declaration& syntax, Scope& scope) {
        switch (syntax.form) {
        case Form::Class:
        case Form::Mixin: {
            TypeDef* const type = classes_.emplace_back(&program_.add_type(scope, syntax.name->text, Sort::Class));
            if (syntax.form == Form::Mixin) first_users_[type] = nullptr;
            return type;
        }
        case Form::Enum: return &program_.add_type(scope, syntax.name->text, Sort::Enum);
        case Form::Funcdef: return &program_.add_type(scope, syntax.name->text, Sort::Funcdef);
        case Form::Typedef:
            if (const Type meaning = program_.lower_type(source, scope, syntax.variables.type); meaning.is_primitive())
                scope.symbols[syntax.name->text].type = meaning.def;
            return nullptr;
        default: return nullptr;
        }
    }

    void link_bases(const Entry& entry) {
        for (const Range name : entry.syntax.bases) {
            TypeDef* const base = look_up_type(entry.scope, name);
            if (!base || base->sort != Sort::Class) continue;
            entry.type->ancestors.push_back(base);
            if (const auto mixin = first_users_.find(base); mixin != first_users_.end() && !mixin->second)
                mixin->second = entry.type;
        }
    }

    static void trace_ancestors(const Entry& entry) {
        constexpr std::size_t kMostAncestors = 200;
        find_ancestors(*entry.type);
        if (entry.type->ancestors.size() > kMostAncestors)
            throw LoadError({{entry.source.path(), entry.syntax.name->line,
                              fmt::format("a class may have at most {} ancestors", kMostAncestors)}});
    }

    /// A mixin's code may use the members of the classes that include it, so it is read as part of the first.
    Site site_of(const Entry& entry) const {
        const auto mixin = first_users_.find(entry.owner);
        if (mixin == first_users_.end() || !mixin->second) return {&entry.source, &entry.scope, entry.owner};
        return {&entry.source, &mixin->second->members, mixin->second};
    }

    void declare_members(const Entry& entry) {
        switch (entry.syntax.form) {
        case Form::Enum: return declare_keys(entry);
        case Form::Funcdef: entry.type->signature = &lower_signature(entry, entry.syntax.function); return;
        case Form::Function: return declare_function(entry);
        case Form::Property: return declare_property(entry);
        case Form::Variables: return declare_variables(entry);
        default: return;
        }
    }

    void declare_keys(const Entry& entry) {
        for (const Declarator& key : entry.syntax.variables.declarators) {
            program_.add_variable(entry.type->members, key.name->text,
                                  {std::string(key.name->text), {entry.type}, Variable::Place::Api});
            if (key.value) declared_.enum_values.push_back({site_of(entry), &*key.value});
        }
    }

    Function& lower_signature(const Entry& entry, const FunctionSyntax& syntax) {
        const char* const tilde = syntax.form == FunctionSyntax::Form::Destructor ? "~" : "";
        Function& function = program_.add_function({.name = entry.scope.qualify(tilde + std::string(syntax.name->text)),
                                                    .returns_reference = syntax.result_reference != nullptr,
                                                    .is_const = syntax.is_const,
                                                    .owner = entry.owner,
                                                    .source = &entry.source,
                                                    .syntax = &syntax,
                                                    .scope = &entry.scope});
        function.result = syntax.result.first ? program_.lower_type(entry.source, entry.scope, syntax.result)
                                              : program_.builtin("void");
        // `Vector& opAddAssign(...) { return this; }` means the object, not a variable that holds its handle.
        if (function.returns_reference && function.result.is_never_null()) {
            entry.source.erase(syntax.result_reference);
            function.returns_reference = false;
        }
        for (const ParameterSyntax& parameter : syntax.parameters)
            function.inputs.push_back(program_.lower_parameter(entry.source, entry.scope, parameter));
        return function;
    }

    void declare_function(const Entry& entry) {
        const FunctionSyntax& syntax = entry.syntax.function;
        Function& function = lower_signature(entry, syntax);
        apply_attributes(entry.source, entry.syntax.attributes, function);
        declared_.functions.push_back({site_of(entry), &function});

        const std::string_view name = syntax.name->text;
        if (syntax.form == FunctionSyntax::Form::Destructor) return;
        entry.scope.symbols[syntax.form == FunctionSyntax::Form::Constructor ? kConstructors : name]
            .functions.push_back(&function);
        if (!syntax.is_property || property_of(name).empty()) return;
        if (name.starts_with("get_") && function.inputs.empty())
            add_accessor(entry, property_of(name), function.result);
        else if (name.starts_with("set_") && function.inputs.size() == 1)
            add_accessor(entry, property_of(name), {function.inputs[0].type.def, function.inputs[0].type.nullable});
        else if (name.starts_with("get_"))
            add_indexed_accessor(entry, function);
    }

    /// `Item get_Slots(int) property` is like an object `Slots` whose `[]` is that function.
    void add_indexed_accessor(const Entry& entry, const Function& getter) {
        const std::string_view name = getter.syntax->name->text;
        TypeDef& indexable = program_.add_type(entry.scope, name, Sort::Value);
        indexable.members.symbols["opIndex"].functions = {&getter};
        add_accessor(entry, property_of(name), {&indexable});
    }

    void add_accessor(const Entry& entry, std::string_view name, const Type& type) {
        program_.add_variable(entry.scope, name, {std::string(name), type, Variable::Place::Field, true});
    }

    void declare_property(const Entry& entry) {
        const Type type = program_.lower_type(entry.source, entry.scope, entry.syntax.variables.type);
        add_accessor(entry, entry.syntax.name->text, type);
        for (const Declaration& accessor : entry.syntax.members) {
            Function& function = lower_signature(entry, accessor.function);
            function.name = entry.scope.qualify(entry.syntax.name->text);
            if (accessor.name->text == "get")
                function.result = type;
            else
                function.inputs.push_back({.type = type, .name = "value"});
            apply_attributes(entry.source, accessor.attributes, function);
            declared_.functions.push_back({site_of(entry), &function});
        }
    }

    void declare_variables(const Entry& entry) {
        const TypeSyntax& written = entry.syntax.variables.type;
        const Type type = program_.lower_type(entry.source, entry.scope, written);
        const bool is_global = !entry.owner;
        if (is_global && type.is_const && type.is_handle() && written.last->text != "const")
            entry.source.append(written.last, "const");

        for (const Declarator& declarator : entry.syntax.variables.declarators) {
            Variable& variable =
                program_.add_variable(entry.scope, declarator.name->text,
                                      {.name = entry.scope.qualify(declarator.name->text),
                                       .type = type,
                                       .place = is_global ? Variable::Place::Global : Variable::Place::Field,
                                       .source = &entry.source,
                                       .declarator = &declarator});
            declared_.variables.push_back({site_of(entry), &variable, &written});
            if (is_global && !type.is_const && !allows_mutable_globals(entry.scope.name))
                entry.source.report(declarator.name,
                                    "the global variable \"{}\" is mutable: make it const, keep it in a property, or "
                                    "put it in a namespace listed in mutable_globals_allowed_namespaces",
                                    variable.name);
        }
    }

    bool allows_mutable_globals(std::string_view name_space) const {
        return std::ranges::any_of(program_.setup().mutable_namespaces, [&](const std::string& listed) {
            if (listed.empty() || !name_space.starts_with(listed)) return false;
            return name_space.size() == listed.size() || name_space[listed.size()] == ':';
        });
    }

    Program& program_;
    std::vector<Entry> entries_;
    std::vector<TypeDef*> classes_;
    std::unordered_map<const TypeDef*, TypeDef*> first_users_; ///< Of each mixin.
    Declared declared_;
};

} // namespace

Declared declare(Program& program, std::deque<ParsedFile>& files) { return Declarer(program).run(files); }

} // namespace tutti::as
