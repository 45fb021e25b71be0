// Resolves names and labels while the parser goes through a file.
#pragma once

#include "source/ast.h"

#include <unordered_map>

namespace tutti::lua::source {

class Scopes {
public:
    explicit Scopes(Chunk& chunk) : chunk_(chunk) {}

    /// Also opens the block of its parameters and body.
    Function& open_function();
    void close_function();
    void open_block(bool is_loop);
    void close_block();

    Function& function() const { return *functions_.back().function; }
    bool in_loop() const { return blocks_.back().in_loop; }
    bool is_nested() const { return blocks_.size() > functions_.back().outer_blocks + 1; }

    /// Makes a variable that stays out of sight until it is activated.
    Variable& declare(std::string_view name, VariableKind kind);
    void activate(Variable& variable, int line);
    /// The local in sight with that name, or else the global.
    Variable& find(std::string_view name);

    void add_goto(std::string_view label, int line);
    void add_label(std::string_view label, int line, bool ends_block);

    /// Once all is parsed: decides which globals are private, and lists each variable's reads and captures.
    void finish();

private:
    struct Goto {
        int line;
        std::size_t active_locals;
    };
    struct OpenBlock {
        std::size_t outer_locals;
        bool in_loop;
        std::vector<std::string_view> labels;
        std::map<std::string_view, Goto> forward_gotos; ///< The first to each label, which skips the most.
    };
    struct OpenFunction {
        Function* function;
        std::size_t outer_locals;
        std::size_t outer_blocks;
        std::unordered_map<std::string_view, int> label_lines;
    };

    Chunk& chunk_;
    std::vector<OpenFunction> functions_;
    std::vector<OpenBlock> blocks_;
    std::vector<Variable*> active_;
    std::unordered_map<std::string_view, std::vector<Variable*>> by_name_; ///< Innermost last.
};

} // namespace tutti::lua::source
