// One walk over the code of a function or initializer, which types it, checks it and lowers it.
//
// An expression is dealt with in two steps. `visit` works from the leaves up and gives an Operand. Its parent then
// says what becomes of it: it is `read`, `deliver`ed to a place of some type, or `written`. That second step is where
// a null meets a `T`, where a list or lambda learns its type, and where a function turns out to be used as a value.
#pragma once

#include "dialect/declare.h"
#include "dialect/flow.h"
#include "dialect/manifest.h"
#include "dialect/overloads.h"

#include <set>

namespace tutti::as {

class CodePass {
public:
    CodePass(Program& program, Manifest& manifest, const Site& site)
        : program_(program), manifest_(manifest), site_(site), source_(*site.source) {}

    void lower_function(const Function& function);
    void lower_initializer(Variable& variable, const TypeSyntax& written);
    void lower_constant(const Expr& value) { read(value); }

    /// The fields that the code has assigned to.
    const std::set<const Variable*>& assigned_fields() const { return assigned_fields_; }

private:
    /// Where a value goes, in the words of a message: "passed to" "Heal".
    struct Destination {
        Type type;
        std::string_view verb;
        std::string_view name;
        bool is_reference = false;
    };

    /// A loop or switch, with what is known at the jumps out of it.
    struct Exits {
        bool is_loop;
        Flow at_breaks = Flow::unreachable();
        Flow at_continues = Flow::unreachable();
    };

    // statements.cpp
    void lower_body(const Function& function);
    void statement(const Stmt& stmt);
    void scoped(std::span<const Stmt> body);
    void if_statement(const Stmt& stmt);
    void loop(const Stmt& stmt);
    Flow iterate(const Stmt& stmt);
    void switch_statement(const Stmt& stmt);
    void try_statement(const Stmt& stmt);
    void jump(const Stmt& stmt);
    void discard(const Expr& expr);

    // variables.cpp
    const Variable* find_local(std::string_view name) const;
    Variable& add_local(std::string_view name, const Type& type);
    void drop_locals(std::size_t kept);
    void declare_locals(const VariablesSyntax& syntax);
    Type initialize(const Declarator& declarator, Type type, const TypeSyntax& written, Variable::Place place);

    // assignments.cpp
    bool is_plain_property(const Operand& target) const;
    bool is_plain_arithmetic(const Expr& expr) const;
    Operand assignment(const Expr& expr);
    std::optional<Type> overloaded_assignment(const Expr& expr, const Operand& target, const Operand& value);
    void store(const Operand& value, const Operand& target, const Type& type);
    Operand increment(const Expr& expr, bool is_discarded);
    void written(const Operand& target);
    /// Like `written`, for an object that is changed in place.
    void mutated(const Operand& object);

    // conditions.cpp
    static bool is_logical(const Expr& expr);
    Branches condition(const Expr& expr);
    Branches logical_chain(const Expr& expr);
    Branches equality_chain(const Expr& expr);
    Operand ternary(const Expr& expr, const Type& hint);

    // expressions.cpp
    Operand visit(const Expr& expr, const Type& hint = {});
    Operand literal(const Expr& expr);
    Operand list(const Expr& expr, const Type& hint);
    Operand name(const Expr& expr);
    Operand member(const Expr& expr, const Operand& object);
    static void name_symbol(Operand& operand, const Symbol& symbol);
    void report_unknown_member(const Expr& expr, const TypeDef& type);
    Operand index(const Expr& expr);
    Operand cast(const Expr& expr);
    Operand prefix(const Expr& expr, const Type& hint);
    Operand chain(const Expr& expr);
    void convert_any_beside(Operand& operand, const Type& other);
    Type arithmetic(std::string_view symbol, const Type& left, const Type& right);
    const Overloads* methods_of(const Type& type, std::string_view name);
    /// `opAdd` for `+`.
    static std::string operator_method(std::string_view symbol);

    // values.cpp
    Operand read(const Expr& expr);
    void read(const Operand& operand) { deliver(operand, {}); }
    /// Like `read`, where the object itself is needed and null will not do.
    void dereference(const Operand& operand);
    void deliver(const Expr& expr, const Destination& destination);
    void deliver(const Operand& operand, const Destination& destination);
    void check_function_value(const Operand& operand, const Type& wanted);
    void reject_null(const Operand& operand);
    void report_null(const Operand& operand, std::string_view consequence);
    void copy(const Expr& expr, const Type& type);
    void keep_across(const Operand& left, const Expr& right);
    Type type_of_items(const Operand& list);
    void lower_list(const Operand& list, const Type& wanted);
    void lower_lambda(const Expr& expr, const Type& type);

    // calls.cpp
    Operand call(const Expr& expr);
    Operand construct(const Expr& expr, TypeDef* type, std::span<const Expr> arguments);
    Operand delegate(const Expr& expr, TypeDef& funcdef, const Expr& target);
    std::vector<Operand> visit_arguments(std::span<const Expr> arguments);
    Type invoke(const Expr& expr, const Overloads& candidates, std::span<const Operand> arguments,
                const Operand* object = nullptr);
    void abandon(std::span<const Operand> arguments);
    void pass(const Overloads& chosen, std::span<const Operand> arguments, std::size_t index);
    void check_call(const Expr& expr, const Overloads& chosen);

    // intrinsics.cpp
    bool lower_name_literal(const Expr& expr);
    void call_intrinsic(const Expr& expr, const Function& function);
    void verify(std::span<const Expr> arguments);
    void sync(const Expr& expr, const Function& function);
    void set_const_global(const Expr& expr);

    // callbacks.cpp

    void callback(const Operand& argument, const TypeInfo& wanted, const Function& api);
    void unnamed_callback(const Operand& argument, const TypeInfo& wanted, const Function& api);
    const Function* choose_handler(const Operand& argument, const TypeInfo& wanted, const Function& api);

    Program& program_;
    Manifest& manifest_;
    Site site_;
    Source& source_;
    const Function* function_ = nullptr; ///< Null in an initializer or default argument.

    std::deque<Variable> locals_;
    Flow flow_;
    std::vector<Exits> exits_;
    std::vector<std::size_t> writes_; ///< The slot of every nullable local that was written, in order.
    /// The locals that each loop is known to leave no longer narrowed when it comes round.
    std::map<const Stmt*, std::vector<std::size_t>> widened_by_loop_;
    std::set<const Variable*> assigned_fields_;
    bool has_throw_ = false;
};

} // namespace tutti::as
