#include "core/suggest.h"
#include "dialect/code_pass.h"
#include "dialect/spelling.h"

namespace tutti::as {
namespace {

bool is_real(std::string_view number) {
    const bool has_radix = number.size() > 1 && number[0] == '0' && (number[1] == 'x' || number[1] == 'X');
    return !has_radix && number.find_first_of(".eE") != std::string_view::npos;
}

bool is_comparison(std::string_view symbol) {
    return symbol == "<" || symbol == "<=" || symbol == ">" || symbol == ">=";
}

} // namespace

/// The hint is the type that is wanted, for a ternary to give to its lists and lambdas.
Operand CodePass::visit(const Expr& expr, const Type& hint) {
    if (is_logical(expr)) {
        flow_ = condition(expr).joined();
        return {&expr, program_.builtin("bool")};
    }
    switch (expr.form) {
    case Expr::Form::Omitted: break;
    case Expr::Form::Literal: return literal(expr);
    case Expr::Form::Name: return name(expr);
    case Expr::Form::Group: {
        Operand inner = visit(expr.operands[0], hint);
        inner.expr = &expr;
        // What `@a = b` gives keeps its `@`, and so could not be used as an object.
        if (expr.operands[0].form == Expr::Form::Assign && inner.type.is_handle()) copy(expr, inner.type);
        return inner;
    }
    case Expr::Form::Member: return member(expr, visit(expr.operands[0]));
    case Expr::Form::Index: return index(expr);
    case Expr::Form::Call: return call(expr);
    case Expr::Form::Construct: {
        Operand made =
            construct(expr, program_.lower_type(source_, *site_.scope, *expr.type, false).def, expr.operands);
        // In a global's initializer, the compiler would take the comma of `dict<K, V>` for the end.
        if (made.type.is_container()) source_.wrap(expr, "(", ")");
        return made;
    }
    case Expr::Form::Cast: return cast(expr);
    case Expr::Form::List: return list(expr, hint);
    case Expr::Form::Lambda: return {.expr = &expr, .pending = &expr};
    case Expr::Form::Prefix:
    case Expr::Form::Postfix: return is_increment(expr) ? increment(expr, /*is_discarded=*/false) : prefix(expr, hint);
    case Expr::Form::Chain: return chain(expr);
    case Expr::Form::Ternary: return ternary(expr, hint);
    case Expr::Form::Assign: return assignment(expr);
    }
    return {&expr};
}

Operand CodePass::literal(const Expr& expr) {
    const std::string_view text = expr.token->text;
    if (expr.token->kind == Token::Kind::String) return {&expr, program_.builtin("string")};
    if (expr.token->kind != Token::Kind::Number)
        return {&expr, text == "null" ? program_.null() : program_.builtin("bool")};
    if (!is_real(text)) return {&expr, program_.builtin("int")};
    return {&expr, program_.builtin(text.ends_with('f') || text.ends_with('F') ? "float" : "double")};
}

Operand CodePass::list(const Expr& expr, const Type& hint) {
    const Type type = expr.type ? program_.lower_type(source_, *site_.scope, *expr.type, false) : hint;
    Operand operand{.expr = &expr, .pending = &expr};
    operand.items.reserve(expr.operands.size());
    for (const Expr& item : expr.operands)
        operand.items.push_back(visit(item, type.is(Sort::Array) ? type.def->item : Type()));
    if (!expr.type) return operand;
    lower_list(operand, type);
    return {&expr, type};
}

Operand CodePass::name(const Expr& expr) {
    Operand operand{&expr};
    const std::string_view text = expr.token->text;
    if (expr.first == expr.last) {
        if (const Variable* const local = find_local(text)) {
            operand.variable = local;
            operand.type = local->type;
            if (flow_.is_narrowed(local->slot)) operand.type.nullable = false;
            return operand;
        }
        if (site_.self && text == "this") return {&expr, {site_.self, false, function_ && function_->is_const}};
        if (site_.self && text == "super") return {.expr = &expr, .named_type = base_class_of(*site_.self)};
    }
    const auto is_more_than_name_space = [](const Symbol& symbol) {
        return symbol.variable || symbol.type || !symbol.functions.empty();
    };
    if (const Symbol* const symbol = look_up(*site_.scope, expr, is_more_than_name_space))
        name_symbol(operand, *symbol);
    if (operand.named_type && operand.named_type->declared) source_.overwrite(expr, operand.named_type->lowered);
    return operand;
}

void CodePass::name_symbol(Operand& operand, const Symbol& symbol) {
    if (const Variable* const variable = symbol.variable) {
        operand.variable = variable;
        operand.type = variable->type;
        if (variable->place == Variable::Place::Global && variable->type.is_const) operand.const_global = variable;
    } else if (!symbol.functions.empty()) {
        operand.functions = &symbol.functions;
    } else {
        operand.named_type = symbol.type;
    }
}

Operand CodePass::member(const Expr& expr, const Operand& object) {
    const bool is_in_group = object.type.is(Sort::Group);
    if (!is_in_group) dereference(object);
    if (!object.type.def) return {&expr};

    const Symbol* const symbol = program_.members_of(*object.type.def).find(expr.token->text);
    if (!symbol) {
        if (is_in_group || object.type.is(Sort::Entity)) report_unknown_member(expr, *object.type.def);
        return {&expr};
    }
    Operand operand{.expr = &expr, .const_global = object.const_global};
    name_symbol(operand, *symbol);
    if (!object.type.is_handle()) operand.element = object.element;
    if (object.type.is(Sort::Value) && object.variable && object.variable->is_accessor)
        operand.copied_from = object.variable;
    if (is_in_group) {
        const std::string dotted = fmt::format("{}.{}", object.type.def->name, expr.token->text);
        source_.erase(object.expr->last);
        source_.erase(expr.token - 1);
        source_.replace(expr.token, lowered_name(dotted));
    }
    return operand;
}

void CodePass::report_unknown_member(const Expr& expr, const TypeDef& type) {
    const std::string_view name = expr.token->text;
    std::vector<std::string> names;
    for (const auto& [known, symbol] : type.members.symbols) names.emplace_back(known);
    std::ranges::sort(names);
    if (name == "Fire" && type.members.find("Subscribe"))
        source_.report(expr.token, "{} has no member \"Fire\": only the engine fires a built-in event", type.name);
    else
        source_.report(expr.token, "{} has no member \"{}\"{}", type.name, name, did_you_mean(name, names));
}

// Until it turns out to be written, an element is taken to be read. A frozen container allows only that.
Operand CodePass::index(const Expr& expr) {
    const Operand object = visit(expr.operands[0]);
    dereference(object);
    const std::vector<Operand> arguments = visit_arguments(std::span(expr.operands).subspan(1));
    Operand operand{.expr = &expr, .const_global = object.const_global};

    if (object.type.is_container()) {
        for (const Operand& argument : arguments)
            deliver(argument, {object.type.def->key, "a key of", object.type.def->name});
        operand.type = object.type.def->item;
        operand.element = &expr;
        operand.copied_container = object.container_property();
        operand.is_borrowed = true;
        source_.replace(expr.token, fmt::format(".{}{}(", kMark, operand.type.is_never_null() ? "sure" : "at"));
        source_.replace(expr.last, ")");
        return operand;
    }
    const Overloads* methods = methods_of(object.type, "opIndex");
    if (!methods) methods = methods_of(object.type, "get_opIndex");
    operand.type = invoke(expr, methods ? *methods : Overloads(), arguments);
    if (!object.type.is_handle()) operand.element = object.element;
    if (object.type.is(Sort::Value) && object.variable && object.variable->is_accessor)
        operand.copied_from = object.variable;
    return operand;
}

Operand CodePass::cast(const Expr& expr) {
    Type type = program_.lower_type(source_, *site_.scope, *expr.type);
    const Operand operand = read(expr.operands[0]);
    if (operand.type.is_const && !std::exchange(type.is_const, true)) source_.prepend(expr.type->first, "const");
    if (type.is_never_null()) source_.wrap(expr, manifest_.null_check(type) + "(", ")");
    return {.expr = &expr, .type = type, .const_global = operand.const_global};
}

Operand CodePass::prefix(const Expr& expr, const Type& hint) {
    Operand operand = visit(expr.operands[0], hint);
    if (expr.token->text == "@") {
        operand.expr = &expr;
        return operand;
    }
    dereference(operand);
    const Overloads* const methods = methods_of(operand.type, expr.token->text == "~" ? "opCom" : "opNeg");
    if (methods) return {&expr, invoke(expr, *methods, {})};
    return {&expr, operand.type.is(Sort::Enum) ? program_.builtin("int") : operand.type};
}

Operand CodePass::chain(const Expr& expr) {
    Operand left = visit(expr.operands[0]);
    for (const Expr& next : std::span(expr.operands).subspan(1)) {
        dereference(left);
        Operand right = visit(next);
        dereference(right);
        keep_across(left, next);
        if (!is_comparison(operator_at(next.lead))) {
            convert_any_beside(left, right.type);
            convert_any_beside(right, left.type);
        }
        left = {&expr, arithmetic(operator_at(next.lead), left.type, right.type)};
    }
    return left;
}

// Left to the compiler it would become a double, so that `data / 2` were no integer division.
void CodePass::convert_any_beside(Operand& operand, const Type& other) {
    if (operand.type.def != program_.builtin("any").def || !other.is(Sort::Integer)) return;
    operand.type = program_.builtin(other.def == program_.builtin("uint64").def ? "uint64" : "int64");
    source_.wrap(*operand.expr, operand.type.def->lowered + "(", ")");
}

Type CodePass::arithmetic(std::string_view symbol, const Type& left, const Type& right) {
    if (is_comparison(symbol)) return program_.builtin("bool");
    if (left.is_primitive() && right.is_primitive()) {
        for (const char* widest : {"double", "float", "uint64", "int64"})
            if (const Type type = program_.builtin(widest); left.def == type.def || right.def == type.def) return type;
        return left.def == right.def && left.def == program_.builtin("uint").def ? Type{left.def}
                                                                                 : program_.builtin("int");
    }

    const auto result_of = [&](const Type& object, const std::string& method, const Type& other) {
        const Overloads* const methods = methods_of(object, method);
        const Expr unnamed;
        const Operand argument{&unnamed, other};
        return methods ? common_result(choose_overloads(*methods, {&argument, 1})) : Type();
    };
    const Type direct = result_of(left, operator_method(symbol), right);
    return direct.def ? direct : result_of(right, operator_method(symbol) + "_r", left);
}

const Overloads* CodePass::methods_of(const Type& type, std::string_view name) {
    const Symbol* const symbol = type.def ? program_.members_of(*type.def).find(name) : nullptr;
    return symbol && !symbol->functions.empty() ? &symbol->functions : nullptr;
}

std::string CodePass::operator_method(std::string_view symbol) {
    constexpr std::array<std::pair<std::string_view, const char*>, 12> kMethods{{{"+", "opAdd"},
                                                                                 {"-", "opSub"},
                                                                                 {"*", "opMul"},
                                                                                 {"/", "opDiv"},
                                                                                 {"%", "opMod"},
                                                                                 {"**", "opPow"},
                                                                                 {"&", "opAnd"},
                                                                                 {"|", "opOr"},
                                                                                 {"^", "opXor"},
                                                                                 {"<<", "opShl"},
                                                                                 {">>", "opShr"},
                                                                                 {">>>", "opUShr"}}};
    for (const auto& [known, method] : kMethods)
        if (known == symbol) return method;
    return {};
}

} // namespace tutti::as
