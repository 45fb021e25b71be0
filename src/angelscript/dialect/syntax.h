// The syntax tree. Nodes point at their tokens, which are what lowering edits.
//
// Whatever a script may repeat without indenting, as `a + b + c` and `else if`, is a list and not a nest, so the
// parser's limit on nesting bounds the depth of every walk over the tree.
#pragma once

#include "dialect/source.h"

#include <memory>

namespace tutti::as {

struct TypeSyntax : Range {
    enum class Form : std::uint8_t {
        Absent,
        Named,      ///< `mark` ends the qualified name, and `parts` are the arguments of a template.
        Array,      ///< item `[` ]
        Dictionary, ///< key `=>` item
        Nullable,   ///< handle `?`, or handle `@`
    };

    Form form = Form::Absent;
    bool is_const = false; ///< The keyword is not in the range.
    const Token* mark = nullptr;
    std::vector<TypeSyntax> parts;
};

struct FunctionSyntax;

struct Expr : Range {
    /// With the `token` in backquotes, and the operands in order.
    enum class Form : std::uint8_t {
        Omitted, ///< `void` as an argument, a gap in a list, the condition of `for (;;)`.
        Literal,
        Name,      ///< Scope::`name`
        Group,     ///< (inner)
        Member,    ///< object.`name`
        Index,     ///< object `[` arguments ]
        Call,      ///< callee `(` arguments )
        Construct, ///< type `(` arguments ), for a type that cannot be taken for a name
        Cast,      ///< cast<type>(operand)
        List,      ///< [type =] `{` items }
        Lambda,
        Prefix,  ///< `operator` operand
        Postfix, ///< operand `operator`
        Chain,   ///< Operands joined by binary operators of one precedence.
        Ternary,
        Assign, ///< target `operator` value
    };

    Form form = Form::Omitted;
    const Token* token = nullptr;
    const Token* lead = nullptr; ///< In a chain, the operator before it. Of a named argument, the name.
    std::vector<Expr> operands;
    std::unique_ptr<TypeSyntax> type;
    std::unique_ptr<FunctionSyntax> lambda;
};

inline bool is_increment(const Expr& expr) {
    return expr.form == Expr::Form::Postfix ||
           (expr.form == Expr::Form::Prefix && (expr.token->text == "++" || expr.token->text == "--"));
}

struct Declarator {
    const Token* name = nullptr;
    std::optional<Expr> value;     ///< After `=`.
    std::optional<Expr> arguments; ///< A Construct without a type: the `(1, 2)` of `Point p(1, 2)`.
};

struct VariablesSyntax {
    TypeSyntax type;
    std::vector<Declarator> declarators;
};

struct Stmt : Range {
    enum class Form : std::uint8_t {
        Block,
        Variables,
        Expression,
        If,      ///< A condition for each branch in `body`, but for that of a final `else`.
        Loop,    ///< The condition and then the steps; `body` has the start, if it is a `for`, and what is repeated.
        DoWhile, ///< Like a loop.
        Switch,  ///< `body` has the cases.
        Case,    ///< No expression for `default`.
        Try,
        Return,
        Break,
        Continue,
    };

    Form form = Form::Block;
    std::vector<Expr> exprs;
    std::vector<Stmt> body;
    std::unique_ptr<VariablesSyntax> variables;
};

struct ParameterSyntax {
    TypeSyntax type;
    Range reference; ///< `&`, `&in`, `&out` or `&inout`, if there is one.
    const Token* name = nullptr;
    std::optional<Expr> fallback;
};

/// From `[[` to `]]`.
struct Attribute : Range {
    const Token* name = nullptr;
    Range argument; ///< With its parentheses, if there is one.
};

struct FunctionSyntax {
    enum class Form : std::uint8_t { Plain, Constructor, Destructor, Accessor, Lambda };

    Form form = Form::Plain;
    TypeSyntax result;
    const Token* result_reference = nullptr;
    const Token* name = nullptr;
    std::vector<ParameterSyntax> parameters;
    bool is_const = false;
    bool is_property = false;
    std::optional<Stmt> body; ///< Also empty if it has a syntax error, so that nothing is concluded from half of it.
};

struct Declaration {
    enum class Form : std::uint8_t {
        Namespace,
        Class, ///< Or an interface.
        Mixin,
        Enum,    ///< The keys are `variables`.
        Typedef, ///< Of the type in `variables`.
        Funcdef,
        Function,
        Property, ///< Of the type in `variables`. Its members are the accessors.
        Variables,
    };

    Form form = Form::Variables;
    std::vector<Attribute> attributes;
    const Token* name = nullptr;
    std::vector<Range> bases;
    std::vector<Declaration> members;
    FunctionSyntax function;
    VariablesSyntax variables;
};

/// The whole of the operator that starts here: `>>=` is three tokens.
std::string_view operator_at(const Token* token);

/// Reports what it cannot parse, and leaves that out.
std::vector<Declaration> parse(Source& source);

} // namespace tutti::as
