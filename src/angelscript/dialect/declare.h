// Enters the scripts' declarations into the program, and lowers everything about them but their code.
#pragma once

#include "dialect/program.h"

namespace tutti::as {

struct ParsedFile {
    Source source;
    std::vector<Declaration> declarations;

    ParsedFile(const SourceFile& file, Side side) : source(file, side), declarations(parse(source)) {}
};

/// Where a piece of code stands.
struct Site {
    Source* source = nullptr;
    const Scope* scope = nullptr;
    TypeDef* self = nullptr; ///< The class, if it is in one.
};

/// The code that the declarations hold, in the order of the source.
struct Declared {
    struct Initialized {
        Site site;
        Variable* variable;
        const TypeSyntax* type;
    };
    struct Defined {
        Site site;
        const Function* function;
    };
    struct Constant {
        Site site;
        const Expr* value;
    };

    std::vector<Initialized> variables; ///< Globals and fields.
    std::vector<Defined> functions;
    std::vector<Constant> enum_values;
};

Declared declare(Program& program, std::deque<ParsedFile>& files);

/// Gives a function the role, priority and marker that its attributes say, and erases them.
void apply_attributes(Source& source, std::span<const Attribute> attributes, Function& function);
/// For the attributes of what is no function.
void reject_attributes(Source& source, std::span<const Attribute> attributes);

/// Completes a class's ancestors, of which it has only the direct ones so far.
void find_ancestors(TypeDef& type);
/// The nearest ancestor that has constructors, or null.
TypeDef* base_class_of(const TypeDef& type);
/// Adds to each class the members of its ancestors, and checks the overrides.
void inherit_members(std::span<TypeDef* const> classes);

} // namespace tutti::as
