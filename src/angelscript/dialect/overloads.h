// A guess at the overload that the compiler will choose, good enough to know what each argument is passed as.
#pragma once

#include "dialect/symbols.h"

namespace tutti::as {

/// What is known about an expression that has been visited.
struct Operand {
    const Expr* expr = nullptr;
    Type type;
    const Variable* variable = nullptr;         ///< If it names one.
    const Overloads* functions = nullptr;       ///< If it names functions, or makes a delegate, which also has a type.
    TypeDef* named_type = nullptr;              ///< If it names a type.
    const Variable* const_global = nullptr;     ///< If it is one, or is reached through one.
    const Variable* copied_from = nullptr;      ///< The property whose value it is a part of.
    const Variable* copied_container = nullptr; ///< The property of an entity whose array or dictionary it lies in.
    const Expr* element = nullptr;              ///< The `container[index]` that writing to it would write to.
    bool is_borrowed = false;                   ///< It lies inside a container, and lasts only until that changes.
    const Expr* pending = nullptr; ///< The list or lambda that it is, which cannot be lowered before its type is known.
    std::vector<Operand> items;    ///< Of a list; or the arms of a ternary.

    /// The property that gave this container, or the one around it, as a copy.
    const Variable* container_property() const {
        return variable && variable->place == Variable::Place::Api ? variable : copied_container;
    }
    bool is_list() const { return pending && pending->form == Expr::Form::List; }
    /// `{key, value}`
    bool is_entry() const { return is_list() && items.size() == 2; }
};

/// Null for one of the further arguments of a variadic function, and for one too many.
const Function::Input* input_for(const Function& function, std::span<const Operand> arguments, std::size_t index);

/// Those that fit best: several if it cannot tell, and perhaps none if the compiler is going to reject the call.
Overloads choose_overloads(const Overloads& candidates, std::span<const Operand> arguments);

/// Unknown unless they agree.
Type common_result(const Overloads& functions);

} // namespace tutti::as
