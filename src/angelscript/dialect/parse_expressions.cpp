#include "dialect/parser.h"

namespace tutti::as {
namespace {

using enum Expr::Form;

/// The compiler's time grows with the square of a chain's length.
constexpr std::size_t kMostOperands = 2000;

bool is_assignment(std::string_view symbol) {
    return symbol.ends_with('=') && symbol != "==" && symbol != "!=" && symbol != "<=" && symbol != ">=";
}

/// Zero for what is no binary operator.
int precedence_of(std::string_view symbol) {
    if (symbol.empty() || symbol == ")" || symbol == ";" || symbol == ",") return 0;
    if (symbol == "||" || symbol == "or") return 1;
    if (symbol == "&&" || symbol == "and") return 2;
    if (symbol == "==" || symbol == "!=" || symbol == "is" || symbol == "!is" || symbol == "^^" || symbol == "xor")
        return 3;
    if (symbol == "<" || symbol == "<=" || symbol == ">" || symbol == ">=") return 4;
    if (symbol == "|") return 5;
    if (symbol == "^") return 6;
    if (symbol == "&") return 7;
    if (symbol == "<<" || symbol == ">>" || symbol == ">>>") return 8;
    if (symbol == "+" || symbol == "-") return 9;
    if (symbol == "*" || symbol == "/" || symbol == "%") return 10;
    return symbol == "**" ? 11 : 0;
}

bool is_prefix(std::string_view symbol) {
    return symbol == "-" || symbol == "+" || symbol == "!" || symbol == "not" || symbol == "~" || symbol == "@" ||
           symbol == "++" || symbol == "--";
}

} // namespace

Expr Parser::start(Expr::Form form) const { return {{next_, next_}, form, next_}; }

Expr Parser::around(Expr inner, Expr::Form form) const {
    Expr outer{{inner.first}, form, next_};
    outer.operands.reserve(form == Member ? 1 : 2);
    outer.operands.push_back(std::move(inner));
    return outer;
}

Expr Parser::finish(Expr&& expr) const {
    expr.last = previous();
    return std::move(expr);
}

const Token* Parser::take_operator() { return std::exchange(next_, next_ + (at(">") ? operator_at(next_).size() : 1)); }

std::string_view operator_at(const Token* token) {
    if (token->text != ">") return token->text;
    std::size_t size = 1;
    while (size < 3 && !token[size].is_spaced && token[size].text == ">") ++size;
    if (!token[size].is_spaced && token[size].text == "=") ++size;
    return {token->text.data(), size};
}

Expr Parser::expression() {
    const Nesting nesting(*this);
    descend();
    Expr target = ternary();
    if (!is_assignment(operator_at(next_))) return target;
    Expr assignment = around(std::move(target), Assign);
    take_operator();
    assignment.operands.push_back(expression());
    return finish(std::move(assignment));
}

Expr Parser::ternary() {
    Expr condition = binary(1);
    if (!at("?")) return condition;
    Expr choice = around(std::move(condition), Ternary);
    ++next_;
    choice.operands.push_back(expression());
    expect(":");
    choice.operands.push_back(expression());
    return finish(std::move(choice));
}

Expr Parser::binary(int lowest_precedence) {
    Expr left = unary();
    for (int precedence = precedence_of(operator_at(next_)); precedence >= lowest_precedence;) {
        Expr chain = around(std::move(left), Chain);
        const int own = precedence;
        for (; precedence == own; precedence = precedence_of(operator_at(next_))) {
            if (chain.operands.size() == kMostOperands)
                fail(next_, fmt::format("a chain of operators may have at most {} operands", kMostOperands));
            const Token* const symbol = take_operator();
            chain.operands.emplace_back(binary(own + 1)).lead = symbol;
        }
        left = finish(std::move(chain));
    }
    return left;
}

Expr Parser::unary() {
    const Nesting nesting(*this);
    if (!is_prefix(next_->text)) return postfix(primary());
    descend();
    Expr prefixed = start(Prefix);
    ++next_;
    prefixed.operands.push_back(unary());
    return finish(std::move(prefixed));
}

// Each suffix pushes all that came before it one level down.
Expr Parser::postfix(Expr expr) {
    for (;; reach(deepest_ + 1)) {
        if (accept(".")) {
            expr = around(std::move(expr), Member);
            expect_name();
        } else if (at("(") || at("[")) {
            expr = around(std::move(expr), at("(") ? Call : Index);
            arguments(expr, at("(") ? ")" : "]");
        } else if (at("++") || at("--")) {
            expr = around(std::move(expr), Postfix);
            ++next_;
        } else {
            return expr;
        }
        expr.last = previous();
    }
}

Expr Parser::primary() {
    Expr expr = start(Literal);
    if (at(Token::Kind::Number) || at("true") || at("false") || at("null")) {
        ++next_;
    } else if (at(Token::Kind::String)) {
        while (at(Token::Kind::String)) ++next_;
    } else if (at("(")) {
        expr.form = Group;
        expr.operands.push_back(parenthesized());
    } else if (at("{")) {
        return list(std::move(expr));
    } else if (accept("void")) {
        expr.form = Omitted;
    } else if (accept("cast")) {
        expr.form = Cast;
        expect("<");
        expr.type = std::make_unique<TypeSyntax>(type());
        expect(">");
        expr.operands.push_back(parenthesized());
    } else if (at("function") && next_[1].text == "(" && after_brackets(next_ + 1)->text == "{") {
        return lambda();
    } else if (at_type_in_expression()) {
        return typed_value();
    } else if (at(Token::Kind::Name) || at("::")) {
        expr.form = Name;
        expr.token = qualified_name().last;
    } else {
        fail_expecting("a value");
    }
    return finish(std::move(expr));
}

Expr Parser::typed_value() {
    Expr expr = start(Construct);
    expr.type = std::make_unique<TypeSyntax>(type());
    if (accept("=")) return list(std::move(expr));
    if (!at("(")) fail_expecting("\"(\"");
    arguments(expr, ")");
    return expr;
}

Expr Parser::list(Expr expr) {
    expr.form = List;
    expr.token = expect("{");
    while (!at("}")) {
        expr.operands.push_back(at(",") ? start(Omitted) : expression());
        if (!accept(",")) break;
        // To the compiler, the gap after a final comma is a missing item.
        if (at("}")) source_.erase(previous());
    }
    expect("}");
    return finish(std::move(expr));
}

Expr Parser::lambda() {
    Expr expr = start(Lambda);
    expr.lambda =
        std::make_unique<FunctionSyntax>(FunctionSyntax{.form = FunctionSyntax::Form::Lambda, .name = next_++});
    parameters(*expr.lambda);
    expr.lambda->body = block();
    return finish(std::move(expr));
}

void Parser::arguments(Expr& call, std::string_view close) {
    call.token = next_++;
    if (!at(close)) {
        do {
            const Token* const name = at(Token::Kind::Name) && next_[1].text == ":" ? next_ : nullptr;
            if (name) next_ += 2;
            call.operands.emplace_back(expression()).lead = name;
        } while (accept(","));
    }
    call.last = expect(close);
}

} // namespace tutti::as
