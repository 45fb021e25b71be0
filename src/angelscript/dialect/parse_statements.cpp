#include "dialect/parser.h"

namespace tutti::as {

Stmt Parser::block() {
    Stmt stmt{{expect("{")}, Stmt::Form::Block};
    while (!at("}") && !at(Token::Kind::End)) statement_into(stmt.body);
    if (at(Token::Kind::End)) fail(stmt.first, "this \"{\" is never closed");
    stmt.last = next_++;
    return stmt;
}

void Parser::statement_into(std::vector<Stmt>& body) {
    const Token* const first = next_;
    try {
        body.push_back(statement());
    } catch (const SyntaxError&) {
        skip_past_error(first);
    }
}

Stmt Parser::statement() {
    using enum Stmt::Form;
    const Nesting nesting(*this);
    descend();
    if (at("{")) return block();

    Stmt stmt{{next_}};
    if (accept("if")) {
        if_statement(stmt);
    } else if (accept("for")) {
        for_statement(stmt);
    } else if (accept("switch")) {
        switch_statement(stmt);
    } else if (accept("while")) {
        stmt.form = Loop;
        stmt.exprs.push_back(parenthesized());
        stmt.body.push_back(statement());
    } else if (accept("do")) {
        stmt.form = DoWhile;
        stmt.body.push_back(statement());
        expect("while");
        stmt.exprs.push_back(parenthesized());
        expect(";");
    } else if (accept("try")) {
        stmt.form = Try;
        stmt.body.push_back(block());
        expect("catch");
        stmt.body.push_back(block());
    } else if (accept("return")) {
        stmt.form = Return;
        if (!at(";")) stmt.exprs.push_back(expression());
        expect(";");
    } else if (accept("break") || accept("continue")) {
        stmt.form = stmt.first->text == "break" ? Break : Continue;
        expect(";");
    } else {
        simple_statement(stmt);
    }
    stmt.last = previous();
    return stmt;
}

void Parser::simple_statement(Stmt& stmt) {
    if (at("[") && next_[1].text == "[") fail(next_, "an attribute belongs before a function, not inside one");
    if (at_variables()) {
        stmt.form = Stmt::Form::Variables;
        stmt.variables = std::make_unique<VariablesSyntax>(VariablesSyntax{type(), declarators()});
        return;
    }
    stmt.form = Stmt::Form::Expression;
    if (!at(";")) stmt.exprs.push_back(expression());
    expect(";");
}

void Parser::if_statement(Stmt& stmt) {
    stmt.form = Stmt::Form::If;
    do {
        if (stmt.body.size() == kMostBranches)
            fail(next_, fmt::format("an if may have at most {} branches", kMostBranches));
        stmt.exprs.push_back(parenthesized());
        stmt.body.push_back(statement());
        if (!accept("else")) return;
    } while (accept("if"));
    stmt.body.push_back(statement());
}

void Parser::for_statement(Stmt& stmt) {
    stmt.form = Stmt::Form::Loop;
    expect("(");
    simple_statement(stmt.body.emplace_back());
    stmt.exprs.push_back(at(";") ? start(Expr::Form::Omitted) : expression());
    expect(";");
    if (!at(")")) {
        do {
            stmt.exprs.push_back(expression());
        } while (accept(","));
    }
    expect(")");
    stmt.body.push_back(statement());
}

void Parser::switch_statement(Stmt& stmt) {
    stmt.form = Stmt::Form::Switch;
    stmt.exprs.push_back(parenthesized());
    expect("{");
    while (!accept("}")) {
        Stmt& label = stmt.body.emplace_back(Stmt{{next_}, Stmt::Form::Case});
        if (!accept("default")) {
            expect("case");
            label.exprs.push_back(binary(1));
        }
        expect(":");
        while (!at("case") && !at("default") && !at("}") && !at(Token::Kind::End)) statement_into(label.body);
    }
}

Expr Parser::parenthesized() {
    expect("(");
    Expr inner = expression();
    expect(")");
    return inner;
}

} // namespace tutti::as
