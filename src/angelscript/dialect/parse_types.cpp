// Types, and the looking ahead that tells them from expressions.
#include "dialect/parser.h"

namespace tutti::as {
namespace {

bool is_template(const Token& name) { return name.text == "array" || name.text == "dict"; }
bool names_type(const Token& token) {
    return token.kind == Token::Kind::Name || token.kind == Token::Kind::Primitive || token.text == "auto";
}

const Token* after_name(const Token* token) {
    if (token->text == "::") ++token;
    while (token->kind == Token::Kind::Name && token[1].text == "::") token += 2;
    return names_type(*token) ? token + 1 : nullptr;
}

const Token* after_suffixes(const Token* token) {
    while (true) {
        const bool is_pair =
            (token->text == "[" && token[1].text == "]") || (token->text == "@" && token[1].text == "const");
        if (!is_pair && token->text != "@" && token->text != "?") return token;
        token += is_pair ? 2 : 1;
    }
}

} // namespace

const Token* Parser::after_type(const Token* token) {
    int open_templates = 0;
    while (true) {
        token = after_name(token->text == "const" ? token + 1 : token);
        if (!token) return nullptr;
        if (is_template(token[-1]) && token->text == "<") {
            ++open_templates;
        } else {
            token = after_suffixes(token);
            for (; open_templates > 0 && token->text == ">"; --open_templates) token = after_suffixes(token + 1);
            const bool goes_on = token->text == "=>" || (open_templates > 0 && token->text == ",");
            if (!goes_on) return open_templates == 0 ? token : nullptr;
        }
        ++token;
    }
}

bool Parser::at_variables() const {
    const Token* const name = after_type(next_);
    if (!name || name->kind != Token::Kind::Name) return at("const");
    if (name[-1].text != "?") return true;

    // `ready ? count = 1 : count = 2;` starts as `Critter? cr = null;` does, but has a colon to spare.
    int open_ternaries = 0;
    for (const Token* token = name; token->kind != Token::Kind::End && token->text != ";" && token->text != "}";) {
        if (token->text == "?") ++open_ternaries;
        if (token->text == ":" && open_ternaries-- == 0) return false;
        token = token->text == "(" || token->text == "[" || token->text == "{" ? after_brackets(token) : token + 1;
    }
    return true;
}

// A lone name is not counted: whether `Point(1, 2)` calls or constructs is for the symbols to say.
bool Parser::at_type_in_expression() const {
    if (at(Token::Kind::Primitive)) return true;
    const Token* const end = after_type(next_);
    return end && end != after_name(next_) && end[-1].text != "?" && (end->text == "(" || end->text == "=");
}

Range Parser::qualified_name() {
    const Token* const first = next_;
    accept("::");
    do {
        expect_name();
    } while (accept("::"));
    return {first, previous()};
}

TypeSyntax Parser::type() {
    const Nesting nesting(*this);
    descend();
    const bool is_const = accept("const");
    TypeSyntax type = suffixed_type();
    if (at("=>")) {
        TypeSyntax dictionary{{type.first}, TypeSyntax::Form::Dictionary, false, next_++};
        dictionary.parts.push_back(std::move(type));
        dictionary.parts.push_back(this->type());
        dictionary.last = previous();
        type = std::move(dictionary);
    }
    type.is_const = is_const;
    return type;
}

TypeSyntax Parser::suffixed_type() {
    const Token* const end = after_name(next_);
    if (!end) fail_expecting("a type");
    TypeSyntax type{{next_}, TypeSyntax::Form::Named, false, end - 1};
    next_ = end;
    if (is_template(*type.mark) && accept("<")) {
        do {
            type.parts.push_back(this->type());
        } while (accept(","));
        expect(">");
    }
    type.last = previous();

    while (at("?") || at("@") || (at("[") && next_[1].text == "]")) {
        descend();
        TypeSyntax outer{{type.first}, at("[") ? TypeSyntax::Form::Array : TypeSyntax::Form::Nullable, false, next_++};
        if (outer.mark->text != "?") accept(outer.mark->text == "[" ? "]" : "const");
        outer.last = previous();
        outer.parts.push_back(std::move(type));
        type = std::move(outer);
    }
    return type;
}

} // namespace tutti::as
