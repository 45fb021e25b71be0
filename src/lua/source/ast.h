// The syntax tree. Nodes live in flat lists, with every expression after its operands, so most passes are plain loops
// and a chain of any length costs no stack. Each node knows its tokens, for the passes that edit the text.
#pragma once

#include "source/lexer.h"

#include <unordered_set>

namespace tutti::lua::source {

struct Expr;
struct Function;
struct Stat;
using Block = std::vector<Stat*>;

enum class VariableKind : std::uint8_t {
    Local,
    Parameter,
    LoopVariable,
    PrivateGlobal, ///< Assigned at file level, and so as good as a file-level local.
    Global,
};

struct Assignment {
    const Stat* stat = nullptr;
    const Expr* value = nullptr; ///< Null for a padding nil, and for a call's results after the first.
};

struct Variable {
    VariableKind kind = VariableKind::Local;
    std::size_t id = 0;
    std::string_view name;
    const Function* scope = nullptr; ///< Null for a `Global`.
    bool is_const = false;
    bool is_closed = false;              ///< Declared `<close>`.
    std::vector<Assignment> assignments; ///< A bare `local x` is not one.
    std::vector<const Expr*> reads;

    /// The one expression that ever gives it a value, or null.
    const Expr* only_value() const;
    bool is_file_level() const;
};

enum class ExprKind : std::uint8_t {
    Nil,
    Boolean,
    Number,
    String,
    Vararg,
    Function,
    Table,
    Name,
    Index, ///< `left[right]`; in `left.name`, `right` is a String.
    Call,  ///< `left(arguments)` or `left:text(arguments)`
    Paren,
    Unary,
    Binary,
};

struct TableField {
    TokenIndex first = 0;
    Expr* key = nullptr; ///< Null for a list item.
    Expr* value = nullptr;
};

struct Expr {
    ExprKind kind = ExprKind::Nil;
    bool is_target = false; ///< It is assigned to, not read.
    std::size_t id = 0;
    TokenIndex first = 0;
    TokenIndex last = 0;
    TokenIndex mark = 0;   ///< The operator, the `.` or `[`, or what opens the arguments or parameters.
    std::string_view text; ///< The operator, the literal's value, or the method's name.
    Expr* left = nullptr;
    Expr* right = nullptr;
    std::vector<Expr*> arguments;
    std::vector<TableField> fields;
    Variable* variable = nullptr; ///< Of a Name.
    Function* function = nullptr; ///< Of a Function.

    const Expr* parent = nullptr;      ///< Null when it is directly part of `stat`.
    const Stat* stat = nullptr;        ///< The innermost statement around it.
    const Variable* held_by = nullptr; ///< The variable that it is assigned to.
    const Expr* stored_at = nullptr;   ///< The Index that it is assigned to.

    bool is(ExprKind other) const { return kind == other; }
    bool is_method_call() const { return kind == ExprKind::Call && !text.empty(); }
    bool is_logical() const { return kind == ExprKind::Binary && (text == "and" || text == "or"); }
    bool has_many_values() const { return kind == ExprKind::Call || kind == ExprKind::Vararg; }
    bool is_file_level() const;
    /// The name in `t.name` or `t["name"]`; empty for anything else.
    std::string_view key() const;
};

enum class StatKind : std::uint8_t {
    Local,  ///< Also `local function`.
    Assign, ///< Also `function name`.
    Call,
    Do,
    If, ///< `values` are the conditions; a block beyond them is the `else`.
    While,
    Repeat,
    NumericFor,
    GenericFor,
    Return,
    Break,
    Goto,
    Label,
};

struct Stat {
    StatKind kind = StatKind::Do;
    bool defines_function = false; ///< Written as `function name` or `local function name`.
    bool in_loop = false;          ///< Of its own function.
    bool is_nested = false;        ///< In a block inside its function's body.
    TokenIndex first = 0;
    TokenIndex last = 0;
    std::string_view label;
    const Function* scope = nullptr;
    std::vector<Variable*> variables;
    std::vector<Expr*> targets;
    std::vector<Expr*> values;
    std::vector<Block> blocks;
};

struct Function {
    std::size_t id = 0;
    const Function* parent = nullptr; ///< Null for the file itself.
    const Expr* expr = nullptr;
    bool has_implicit_self = false;
    bool is_vararg = false;
    bool has_labels = false;
    std::size_t peak_locals = 0;
    std::vector<Variable*> parameters; ///< With an implicit `self`.
    Block body;
    /// Variables from outside that it, or a function inside it, uses.
    std::unordered_set<const Variable*> captures;
};

/// A parsed file. An `id` is a place in one of these lists.
struct Chunk {
    LexedSource lexed;
    std::deque<Expr> exprs;
    std::deque<Stat> stats;         ///< In source order.
    std::deque<Function> functions; ///< The file itself comes first.
    std::deque<Variable> variables;
    std::vector<TokenIndex> inert_tokens; ///< `;` between statements, `<const>` and `<close>`.
    int peak_nesting = 0;

    const Function& file() const { return functions.front(); }
    const Token& token(TokenIndex index) const { return lexed.tokens[index]; }
};

/// The expression that supplies value number `position` of a list; null if that is a padding nil.
const Expr* value_at(const std::vector<Expr*>& list, std::size_t position);

const Expr& without_parens(const Expr& expr);
/// Looks through parentheses, and through variables that only ever have one value.
const Expr& resolved(const Expr& expr);
/// The `a` of `a.b[c].d`.
const Expr& root_of(const Expr& expr);

/// The name of the field that an expression is assigned to, by a statement or in a constructor; or empty.
std::string_view field_name_of(const Expr& value);
/// The names of all fields that the file assigns a function to.
std::unordered_set<std::string_view> defined_method_names(const Chunk& chunk);

} // namespace tutti::lua::source
