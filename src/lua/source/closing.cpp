// `<close>` variables, and the fourth value of a generic `for`. Each way out of their scope closes them by a call:
//
//     local file <close> = f()        ->     local file = f() local open_1 = open(file, "file")
//     if done then return 1 end              if done then return close(open_1, 1) end
//     use(file)                              use(file) close(open_1)
//
// An error takes none of these ways, and closing.lua sees to it.
#include "source/library.h"
#include "source/rewrites.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

namespace tutti::lua::source {
namespace {

const Variable* closed_variable(const Stat& stat) {
    const auto found = std::ranges::find_if(stat.variables, &Variable::is_closed);
    return found == stat.variables.end() ? nullptr : *found;
}

bool may_have_closing_value(const Stat& loop) {
    if (loop.kind != StatKind::GenericFor || !value_at(loop.values, 3)) return false;
    const Expr& last = *loop.values.back();
    const bool is_librarys = is_one_of(library_callee(last), "pairs ipairs string.gmatch utf8.codes") ||
                             (last.is_method_call() && last.text == "gmatch");
    return loop.values.size() > 1 || !is_librarys;
}

/// Goes through one function. A depth is a number of open values.
class Closer {
public:
    explicit Closer(Output& output) : output_(output), edits_(output.edits()) {}

    /// `condition` is that of a `repeat`, which is inside the block's scope.
    void block(const Block& stats, const Expr* condition = nullptr) {
        const std::size_t outer = open_.size();
        // Labels at the end are outside the scope of the block's variables.
        auto end = stats.end();
        while (!condition && end != stats.begin() && end[-1]->kind == StatKind::Label) --end;

        auto& labels = label_depths_.emplace_back();
        std::size_t depth = outer;
        for (auto at = stats.begin(); at != stats.end(); ++at) {
            if (closed_variable(**at)) ++depth;
            if ((*at)->kind == StatKind::Label) labels[(*at)->label] = at < end ? depth : outer;
        }

        std::for_each(stats.begin(), end, [&](const Stat* stat) { statement(*stat); });
        if (open_.size() > outer && condition) {
            edits_.wrap(*condition, closes_around(outer), std::string(open_.size() - outer, ')'));
        } else if (open_.size() > outer && end[-1]->kind != StatKind::Return) {
            edits_.wrap(end[-1]->first, end[-1]->last, "", closes(outer));
        }
        open_.resize(outer);
        label_depths_.pop_back();
    }

private:
    void statement(const Stat& stat) {
        switch (stat.kind) {
        case StatKind::Local: return declare(stat);
        case StatKind::Return: return leave_function(stat);
        case StatKind::Break: return jump(stat, loop_depth_);
        case StatKind::Goto: return jump(stat, depth_of(stat.label));
        case StatKind::While:
        case StatKind::Repeat:
        case StatKind::NumericFor: return loop(stat);
        case StatKind::GenericFor: return may_have_closing_value(stat) ? closing_loop(stat) : loop(stat);
        default:
            for (const Block& inner : stat.blocks) block(inner);
        }
    }

    void declare(const Stat& stat) {
        const Variable* variable = closed_variable(stat);
        if (!variable) return;
        edits_.wrap(stat.first, stat.last, "",
                    fmt::format(" local {0} = {1}({2}, \"{2}\")", open(), output_.runtime("open"), variable->name));
    }

    void leave_function(const Stat& stat) {
        if (open_.empty() || stat.values.empty()) return jump(stat, 0);
        edits_.wrap(stat.values.front()->first, stat.last, closes_around(0), std::string(open_.size(), ')'));
    }

    void jump(const Stat& stat, std::size_t depth) {
        if (open_.size() > depth) edits_.wrap(stat.first, stat.last, "do" + closes(depth), " end");
    }

    void loop(const Stat& stat) {
        const std::size_t outer = std::exchange(loop_depth_, open_.size());
        block(stat.blocks.front(), stat.kind == StatKind::Repeat ? stat.values.front() : nullptr);
        loop_depth_ = outer;
    }

    /// `for k in f() do` becomes `do local next, state, key, open_1 = f() open(open_1) for k in next, state, key do`.
    void closing_loop(const Stat& stat) {
        std::string names;
        for (const Variable* variable : stat.variables) names.append(names.empty() ? "" : ", ").append(variable->name);
        const std::string iteration = fmt::format("{0}next, {0}state, {0}key", output_.hidden(""));
        const std::string value = open();
        edits_.erase(stat.first, stat.values.front()->first);
        edits_.wrap(
            stat.values.front()->first, stat.values.back()->last, fmt::format("local {}, {} = ", iteration, value),
            fmt::format(" {}({}, \"(for state)\") for {} in {} ", output_.runtime("open"), value, names, iteration));
        loop(stat);
        edits_.wrap(stat.first, stat.last, "do ", closes(open_.size() - 1) + "end");
        open_.pop_back();
    }

    /// The local that holds one more open value. The variable itself may be hidden by another of its name.
    std::string open() { return open_.emplace_back(output_.hidden(fmt::format("open_{}", open_.size() + 1))); }

    std::size_t depth_of(std::string_view label) const {
        auto labels = label_depths_.rbegin();
        while (!labels->contains(label)) ++labels;
        return labels->at(label);
    }

    /// Statements that close all above a depth.
    std::string closes(std::size_t depth) {
        std::string code = " ";
        for (std::size_t at = open_.size(); at > depth; --at)
            code += fmt::format("{}({}) ", output_.runtime("close"), open_[at - 1]);
        return code;
    }

    /// The same as unfinished calls, which pass values through.
    std::string closes_around(std::size_t depth) {
        std::string code;
        for (std::size_t at = depth; at < open_.size(); ++at)
            code += fmt::format("{}({}, ", output_.runtime("close"), open_[at]);
        return code;
    }

    Output& output_;
    Edits& edits_;
    std::vector<std::string> open_;
    std::deque<std::map<std::string_view, std::size_t>> label_depths_; ///< For each block that is being walked.
    std::size_t loop_depth_ = 0;
};

} // namespace

void close_variables(const Chunk& chunk, Output& output) {
    for (const Function& function : chunk.functions) Closer(output).block(function.body);
}

} // namespace tutti::lua::source
