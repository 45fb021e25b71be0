#include "dialect/parser.h"

namespace tutti::as {

using Form = Declaration::Form;

std::vector<Declaration> Parser::declarations(const Token* class_name) {
    std::vector<Declaration> all;
    while (!at(Token::Kind::End) && !at("}")) {
        if (accept(";")) continue;
        const Token* const first = next_;
        try {
            all.push_back(declaration(class_name));
        } catch (const SyntaxError&) {
            skip_past_error(first);
        }
    }
    return all;
}

Declaration Parser::declaration(const Token* class_name) {
    const Nesting nesting(*this);
    descend();
    Declaration declared;
    while (at("[")) declared.attributes.push_back(attribute());
    skip_modifiers();

    if (at("import")) fail(next_, "there is no import: all files of a project are one module");
    if (accept("namespace")) {
        name_space(declared);
    } else if (at("class") || at("interface") || at("mixin")) {
        declared.form = accept("mixin") ? Form::Mixin : Form::Class;
        skip_modifiers();
        if (!accept("interface")) expect("class");
        class_body(declared);
    } else if (accept("enum")) {
        enumeration(declared);
    } else if (accept("typedef")) {
        declared.form = Form::Typedef;
        declared.variables.type = type();
        declared.name = expect_name();
        expect(";");
    } else if (accept("funcdef")) {
        typed_declaration(declared, true);
        if (declared.form != Form::Function) fail(declared.name, "a funcdef needs a list of parameters");
        declared.form = Form::Funcdef;
    } else if (class_name && (at("~") || (at(class_name->text) && next_[1].text == "("))) {
        declared.form = Form::Function;
        declared.function.form = accept("~") ? FunctionSyntax::Form::Destructor : FunctionSyntax::Form::Constructor;
        declared.name = declared.function.name = expect_name();
        parameters(declared.function);
        function_tail(declared.function);
    } else {
        typed_declaration(declared, class_name != nullptr);
    }
    return declared;
}

Attribute Parser::attribute() {
    Attribute attribute{{next_++}};
    if (!accept("[")) fail(attribute.first, "an attribute is written in double brackets, as [[Event]]");
    attribute.name = expect_name();
    if (at("(")) {
        attribute.argument = {next_, after_brackets(next_) - 1};
        next_ = attribute.argument.last + 1;
    }
    if (at(","))
        fail(next_, fmt::format("each attribute needs its own brackets: [[{}]] [[...]]", attribute.name->text));
    expect("]");
    attribute.last = expect("]");
    return attribute;
}

void Parser::skip_modifiers() {
    while (at("private") || at("protected") || at("abstract") || at("final") || at("shared")) {
        // With one module there is nobody to share with, and shared code could not call what lowering generates.
        if (at("shared")) source_.erase(next_);
        ++next_;
    }
}

void Parser::name_space(Declaration& declared) {
    descend();
    declared.form = Form::Namespace;
    declared.name = expect_name();
    if (accept("::")) return name_space(declared.members.emplace_back());
    expect("{");
    declared.members = declarations(nullptr);
    expect("}");
}

void Parser::class_body(Declaration& declared) {
    declared.name = expect_name();
    if (accept(":")) {
        do {
            declared.bases.push_back(qualified_name());
        } while (accept(","));
    }
    expect("{");
    declared.members = declarations(declared.name);
    expect("}");
}

void Parser::enumeration(Declaration& declared) {
    declared.form = Form::Enum;
    declared.name = expect_name();
    expect("{");
    while (!at("}")) {
        Declarator& key = declared.variables.declarators.emplace_back();
        key.name = expect_name();
        if (accept("=")) key.value = ternary();
        if (!accept(",")) break;
    }
    expect("}");
}

void Parser::typed_declaration(Declaration& declared, bool is_member) {
    TypeSyntax written = type();
    const Token* const reference = at("&") ? next_++ : nullptr;
    declared.name = expect_name();
    if (at_parameters(is_member)) {
        declared.form = Form::Function;
        declared.function = {.result = std::move(written), .result_reference = reference, .name = declared.name};
        parameters(declared.function);
        return function_tail(declared.function);
    }
    declared.variables.type = std::move(written);
    if (at("{")) return accessors(declared);
    next_ = declared.name;
    declared.variables.declarators = declarators();
}

// As opposed to the arguments in `Point origin(0, 0);`.
bool Parser::at_parameters(bool is_member) const {
    if (!at("(")) return false;
    const std::string_view following = after_brackets(next_)->text;
    if (following != ";" && following != ",") return true;
    const Token* const first = next_ + 1;
    if (first->text == ")") return is_member;
    const Token* const end = after_type(first);
    if (!end) return false;
    if (end->kind == Token::Kind::Name) return end[-1].text != "?" || is_member;
    return is_member && (end->text == "&" || end->text == "," || end->text == ")" || end->text == "=");
}

void Parser::accessors(Declaration& property) {
    property.form = Form::Property;
    expect("{");
    while (!accept("}")) {
        Declaration& accessor = property.members.emplace_back();
        while (at("[")) accessor.attributes.push_back(attribute());
        if (!at("get") && !at("set")) fail_expecting(R"("get" or "set")");
        accessor.form = Form::Function;
        accessor.function.form = FunctionSyntax::Form::Accessor;
        accessor.name = accessor.function.name = next_++;
        function_tail(accessor.function);
    }
}

void Parser::parameters(FunctionSyntax& function) {
    expect("(");
    if (at("void") && next_[1].text == ")") ++next_;
    if (accept(")")) return;
    do {
        ParameterSyntax& parameter = function.parameters.emplace_back();
        const bool is_untyped = function.form == FunctionSyntax::Form::Lambda && at(Token::Kind::Name) &&
                                (next_[1].text == "," || next_[1].text == ")");
        if (!is_untyped) parameter.type = type();
        if (accept("&")) {
            parameter.reference.first = previous();
            if (at("in") || at("out") || at("inout")) ++next_;
            parameter.reference.last = previous();
        }
        if (at(Token::Kind::Name)) parameter.name = next_++;
        if (accept("=")) parameter.fallback = ternary();
    } while (accept(","));
    expect(")");
}

void Parser::function_tail(FunctionSyntax& function) {
    function.is_const = accept("const");
    for (; at("override") || at("final") || at("explicit") || at("property"); ++next_)
        function.is_property = function.is_property || at("property");
    if (accept(";")) return;
    const int errors_before = errors_;
    function.body = block();
    if (errors_ > errors_before) function.body.reset();
}

std::vector<Declarator> Parser::declarators() {
    std::vector<Declarator> all;
    do {
        Declarator& declarator = all.emplace_back();
        declarator.name = expect_name();
        if (accept("=")) {
            declarator.value = expression();
        } else if (at("(")) {
            declarator.arguments = start(Expr::Form::Construct);
            arguments(*declarator.arguments, ")");
        }
    } while (accept(","));
    expect(";");
    return all;
}

} // namespace tutti::as
