// A parsed TOML file that remembers its lines. The parser's own headers stop here: they are slow to compile.
#pragma once

#include <tutti/diagnostic.h>
#include <tutti/value.h>

#include <optional>

namespace tutti {

struct Element {
    enum class Shape : std::uint8_t { Scalar, Array, Table };

    Shape shape = Shape::Scalar;
    std::string key; ///< Empty in an array.
    int line = 0;
    Value scalar;                  ///< A date or time is given as text.
    std::vector<Element> children; ///< In file order.

    const Element* find(std::string_view child) const;
    Value to_value() const;
    /// For messages: `string "fast"`, `an array of 2`.
    std::string describe() const;
};

/// Throws LoadError.
Element parse_toml(std::string_view text, const std::string& file);

/// Reads elements as what they are meant to be, and keeps a diagnostic for each one that is not.
class ElementReader {
public:
    ElementReader(std::string file, Diagnostics& problems) : file_(std::move(file)), problems_(problems) {}

    const std::string& file() const { return file_; }
    void report(int line, std::string message, Severity severity = Severity::Error) const;
    void report_mismatch(const Element& element, std::string_view subject, std::string_view wanted) const;

    /// Whether it is a table. Keys beside `known` are reported, if any are given.
    bool is_table(const Element& element, const std::vector<std::string>& known = {}) const;
    std::optional<bool> flag(const Element& element) const;
    std::optional<std::int64_t> integer(const Element& element, std::int64_t least, std::int64_t most) const;
    std::optional<double> positive_number(const Element& element) const;
    std::optional<std::string> text(const Element& element) const;
    /// The items of an array of strings.
    std::vector<const Element*> texts(const Element& element) const;
    /// A vector, quaternion or colour, written as an array.
    std::optional<Value> components(const Element& element, Kind kind, std::string_view subject) const;

    /// Runs `action`, and reports at `line` an Error that it throws. Returns whether it threw none.
    template <class Action>
    bool attempt(int line, const Action& action) const {
        try {
            action();
            return true;
        } catch (const LoadError& failure) {
            problems_.insert(problems_.end(), failure.diagnostics().begin(), failure.diagnostics().end());
        } catch (const Error& failure) {
            report(line, failure.what());
        }
        return false;
    }

private:
    std::string file_;
    Diagnostics& problems_;
};

} // namespace tutti
